package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of a cell that is about to open. Get one from {@link Server#newCell}. */
public final class CellBuilder {
    private static final int MAX_NAME_LENGTH = 100;
    private static final Duration MAX_INPUT_BUFFER = Duration.ofMillis(500);
    private static final Duration MAX_REWIND = Duration.ofMillis(900);
    private static final double MAX_RADIUS_UNITS = 100_000;

    final Server server;
    final String name;

    @Nullable
    Game game;

    byte[] setup = new byte[0];
    CellHandler handler = new CellHandler() {};

    @Nullable
    InterestRule interestRule;

    long interestRadius;
    long startTick;
    int inputBufferMillis = -1;
    Duration maxRewind = Duration.ofMillis(500);
    private int snapshotRateHz;

    CellBuilder(Server server, String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("a cell's name has at most " + MAX_NAME_LENGTH + " characters");
        }
        this.server = server;
        this.name = name;
    }

    /** Gives the cell a simulation. Without one, as in a lobby, its members only exchange messages. */
    public CellBuilder game(Game game) {
        this.game = game;
        return this;
    }

    /** Sets what a client's {@link GameLoader} gets, such as the rules and the level: at most 16 MiB. */
    public CellBuilder setup(byte[] bytes) {
        if (bytes.length > MessageLimits.TO_CLIENT.maxMessageBytes()) {
            throw new IllegalArgumentException("a cell's setup is at most 16 MiB, not " + bytes.length + " bytes");
        }
        setup = bytes.clone();
        return this;
    }

    /** Sets the game code that runs on the server. */
    public CellBuilder handler(CellHandler handler) {
        this.handler = handler;
        return this;
    }

    /**
     * Sets the snapshots a second, from 5 to 64. There is a whole number of ticks to each, so the nearest such rate is
     * used. The default is half the tick rate.
     */
    public CellBuilder snapshotRateHz(int hz) {
        if (hz < Cadence.MIN_FRAME_RATE_HZ || hz > Cadence.MAX_FRAME_RATE_HZ) {
            throw new IllegalArgumentException("the snapshot rate must be " + Cadence.MIN_FRAME_RATE_HZ + " to "
                    + Cadence.MAX_FRAME_RATE_HZ + " Hz, not " + hz);
        }
        snapshotRateHz = hz;
        return this;
    }

    double snapshotRateHz(Game of) {
        return snapshotRateHz == 0 ? of.tickRateHz() / 2.0 : snapshotRateHz;
    }

    /**
     * Sends each client only what is within this distance of its entity, by the game's {@linkplain
     * Game.Builder#placedBy x and y}. An entity then stays in view up to an eighth further. By default distance does not
     * matter. Either way a client knows at most 4,000 entities at a time, and 96 more of its own.
     */
    public CellBuilder interestRadius(double units) {
        if (!(units >= 1 && units <= MAX_RADIUS_UNITS)) {
            throw new IllegalArgumentException("the interest radius must be 1 to 100,000 units, not " + units);
        }
        interestRadius = (long) (units * Fixed.ONE);
        return this;
    }

    /** Narrows what each client sees by a rule of the game's own. */
    public CellBuilder interestRule(InterestRule rule) {
        interestRule = rule;
        return this;
    }

    /** Makes every input wait this long for its tick, up to 500 ms. By default the wait adapts to each client's jitter. */
    public CellBuilder fixedInputBuffer(Duration wait) {
        inputBufferMillis =
                (int) checked("the input buffer", wait, MAX_INPUT_BUFFER).toMillis();
        return this;
    }

    /** Sets how far {@link Cell#asSeenBy} may go back, whatever a client claims: up to 900 ms, and 500 by default. */
    public CellBuilder maxRewind(Duration limit) {
        maxRewind = checked("the rewind limit", limit, MAX_REWIND);
        return this;
    }

    /** Sets the number of the tick before the first, for testing that nothing depends on it. It is 0 by default. */
    public CellBuilder startTick(long tick) {
        if (tick < 0 || tick > Cadence.MAX_TICK) {
            throw new IllegalArgumentException("the start tick must be 0 to " + Cadence.MAX_TICK + ", not " + tick);
        }
        startTick = tick;
        return this;
    }

    /** Opens the cell. It ticks from the next poll on. */
    public Cell open() {
        Cell cell = new Cell(this);
        server.add(cell);
        return cell;
    }

    static Duration checked(String what, Duration value, Duration max) {
        if (value.isNegative() || value.compareTo(max) > 0) {
            throw new IllegalArgumentException(what + " must be 0 to " + max.toMillis() + " ms, not " + value);
        }
        return value;
    }
}
