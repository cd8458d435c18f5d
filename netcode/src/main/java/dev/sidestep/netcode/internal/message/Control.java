package dev.sidestep.netcode.internal.message;

import java.util.List;

/** The engine's own messages, which take a client into a cell. A game's types are numbered after them. */
public final class Control {
    /** Server to client: the cell's setup, as it is. {@link #ENTER} follows. */
    public static final int SETUP = 0;

    /** Server to client: an {@link Enter}. */
    public static final int ENTER = 1;

    /** Client to server: a {@link Ready}. */
    public static final int READY = 2;

    /** Server to client: a {@link TimedMessage}. */
    public static final int TIMED = 3;

    /** Server to client: a {@link Pause}. */
    public static final int PAUSE = 4;

    public static final int FIRST_GAME_TYPE = 8;
    public static final int MAX_GAME_TYPES = 256 - FIRST_GAME_TYPE;
    public static final int VISIT_BITS = 8;
    public static final int MAX_LOCAL_PLAYERS = 4;

    public static final RecordCodec<Enter> ENTER_CODEC = new RecordCodec<>(Enter.class);
    public static final RecordCodec<Ready> READY_CODEC = new RecordCodec<>(Ready.class);
    public static final RecordCodec<Pause> PAUSE_CODEC = new RecordCodec<>(Pause.class);

    /** A component, event, message type or setting, in enough detail to name the one on which two peers differ. */
    public record Declared(String what, long fingerprint) {}

    /**
     * Starts a visit to a cell.
     *
     * @param tickRateHz 0 if the cell has no simulation
     * @param originTick the tick of one of this client's snapshots, which is also that snapshot's number
     * @param ticksPerInputPacket 1, or 2 for input at half the tick rate
     * @param inputBufferMillis how long the server wants inputs to wait, or -1 to adapt
     */
    public record Enter(
            String cell,
            int tickRateHz,
            int ticksPerSnapshot,
            long originTick,
            int ticksPerInputPacket,
            int inputBufferMillis,
            List<Declared> declarations) {}

    /** The client has loaded the cell. It is sent again when the preference changes. */
    public record Ready(boolean simulatesRemotes, int localPlayers) {
        public Ready {
            if (localPlayers < 1 || localPlayers > MAX_LOCAL_PLAYERS) {
                throw new IllegalArgumentException(
                        "a client has 1 to " + MAX_LOCAL_PLAYERS + " local players, not " + localPlayers);
            }
        }
    }

    /**
     * All that a client must know of a cell's pauses, so that copies may be lost, repeated or overtaken.
     *
     * @param changes how often the cell has been paused or resumed: odd while it is paused
     * @param totalNs the length of all the pauses that have ended
     */
    public record Pause(int changes, long totalNs) {
        public static final Pause NEVER = new Pause(0, 0);

        public Pause {
            if (changes < 0 || totalNs < 0) {
                throw new IllegalArgumentException("a count of pauses cannot be negative");
            }
        }

        public boolean isPaused() {
            return changes % 2 == 1;
        }
    }

    private Control() {}
}
