package dev.sidestep.movement.internal.wad;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The commands of a Doom 1.9 demo (an LMP file). Immutable, and safe to share between threads. */
public final class Demo {
    /** The largest file that is read: over eight hours of four players. */
    public static final int MAX_BYTES = 16 << 20;

    static final int MAX_PLAYERS = 4;

    private static final int VERSION = 109;
    private static final int HARDEST_SKILL = 4;
    private static final int SKILL_OFFSET = 1;
    private static final int EPISODE_OFFSET = 2;
    private static final int MAP_OFFSET = 3;
    private static final int DEATHMATCH_OFFSET = 4;
    private static final int RESPAWN_OFFSET = 5;
    private static final int FAST_OFFSET = 6;
    private static final int NO_MONSTERS_OFFSET = 7;
    private static final int PLAYERS_OFFSET = 9;
    private static final int HEADER_BYTES = PLAYERS_OFFSET + MAX_PLAYERS;
    private static final int COMMAND_BYTES = 4;
    private static final byte END_MARKER = (byte) 0x80;

    /** With the top bit of the buttons set, the lowest two name a request to the game: 1 pauses it and 2 saves it. */
    private static final int REQUEST_BITS = 0x83;

    private static final int PAUSE_REQUEST = 0x81;

    private final String source;
    private final byte[] bytes;
    private final List<Integer> players;
    private final int tics;
    private final BitSet pausedTics = new BitSet();

    private Demo(String source, byte[] bytes) throws WadException {
        this.source = source;
        this.bytes = bytes;
        if (bytes.length < HEADER_BYTES) {
            throw new WadException(source, "not a demo, or truncated: the header alone has " + HEADER_BYTES + " bytes");
        }
        if (bytes[0] != VERSION) {
            throw new WadException(
                    source, "unsupported demo version " + (bytes[0] & 0xFF) + "; only 109 (Doom 1.9) can be played");
        }
        if (skill() > HARDEST_SKILL) {
            throw new WadException(source, "the demo's skill is " + skill() + ", not 0 to " + HARDEST_SKILL);
        }
        players = IntStream.rangeClosed(1, MAX_PLAYERS)
                .filter(player -> bytes[PLAYERS_OFFSET + player - 1] != 0)
                .boxed()
                .toList();
        if (players.isEmpty()) {
            throw new WadException(source, "the demo has no players");
        }
        int end = HEADER_BYTES;
        while (end < bytes.length && bytes[end] != END_MARKER) {
            end += COMMAND_BYTES;
        }
        tics = (Math.min(end, bytes.length) - HEADER_BYTES) / COMMAND_BYTES / players.size();
        if (end >= bytes.length) {
            throw new WadException(source, "truncated: the demo has no end marker after " + tics + " tics");
        }
        findPauses();
    }

    /**
     * Reads a demo file.
     *
     * @throws WadException if it cannot be read, is over {@link #MAX_BYTES}, is of another version or is cut short
     */
    public static Demo read(Path file) throws WadException {
        return new Demo(file.toString(), SmallFiles.read(file, MAX_BYTES));
    }

    /**
     * As {@link #read}, from a copy of bytes in memory.
     *
     * @param source what error messages call these bytes
     */
    public static Demo of(String source, byte[] content) throws WadException {
        return new Demo(source, content.clone());
    }

    /** The numbers of the players who take part, from 1 to 4, ascending. */
    public List<Integer> players() {
        return players;
    }

    /** How many tics have a command for every player. */
    public int tics() {
        return tics;
    }

    int skill() {
        return bytes[SKILL_OFFSET] & 0xFF;
    }

    int episode() {
        return bytes[EPISODE_OFFSET] & 0xFF;
    }

    int map() {
        return bytes[MAP_OFFSET] & 0xFF;
    }

    boolean isDeathmatch() {
        return bytes[DEATHMATCH_OFFSET] != 0;
    }

    boolean hasMonsters() {
        return bytes[NO_MONSTERS_OFFSET] == 0;
    }

    boolean hasRespawningMonsters() {
        return bytes[RESPAWN_OFFSET] != 0;
    }

    boolean hasFastMonsters() {
        return bytes[FAST_OFFSET] != 0;
    }

    /** Whether the commands of a tic are read to no effect. */
    boolean isPaused(int tic) {
        return pausedTics.get(tic);
    }

    boolean multiplayer() {
        return players.contains(2);
    }

    /** A player's place in {@link #players}. */
    int seat(int player) {
        if (!players.contains(player)) {
            throw new IllegalArgumentException(source + ": the demo has no player " + player + "; it has " + players);
        }
        return players.indexOf(player);
    }

    int forward(int tic, int seat) {
        return bytes[command(tic, seat)];
    }

    int side(int tic, int seat) {
        return bytes[command(tic, seat) + 1];
    }

    /** The change of angle, where 2^32 is a full turn to the left. */
    int turn(int tic, int seat) {
        return bytes[command(tic, seat) + 2] << 24;
    }

    /** Any player's request turns the pause on or off, from that same tic on. */
    private void findPauses() {
        boolean paused = false;
        for (int tic = 0; tic < tics; tic++) {
            for (int seat = 0; seat < players.size(); seat++) {
                paused ^= (bytes[command(tic, seat) + 3] & REQUEST_BITS) == PAUSE_REQUEST;
            }
            pausedTics.set(tic, paused);
        }
    }

    private int command(int tic, int seat) {
        return HEADER_BYTES + (tic * players.size() + seat) * COMMAND_BYTES;
    }
}
