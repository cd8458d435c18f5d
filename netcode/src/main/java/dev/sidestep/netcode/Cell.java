package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.server.Track;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.status.DisconnectReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a server with its own members, its own handler and, if it wants one, its own simulation: a lobby, or a
 * match. Nothing passes from one cell to another but the clients that are moved. Use it on the polling thread only.
 */
public final class Cell {
    private static final double MIN_IMPORTANCE = 1.0 / 64;
    private static final double MAX_IMPORTANCE = 64;

    final Server server;
    final byte[] setup;
    final @Nullable CellSimulation simulation;

    private final String name;
    private final CellHandler handler;
    private final int inputBufferMillis;
    private final List<Connection> members = new ArrayList<>();
    private final List<Connection> membersView = Collections.unmodifiableList(members);
    private @Nullable DisconnectReason closedFor;
    private @Nullable Throwable failure;

    Cell(Builder options) {
        server = options.server;
        name = options.name;
        setup = options.setup;
        handler = options.handler;
        inputBufferMillis = options.inputBufferMillis;
        simulation = options.game == null ? null : new CellSimulation(this, options.game, options);
    }

    /** The name that it was opened with, which clients are told. */
    public String name() {
        return name;
    }

    /**
     * The authoritative simulation. The cell ticks it; never tick or restore it yourself.
     *
     * @throws IllegalStateException if the cell was opened without a game
     */
    public Simulation simulation() {
        return simulated().simulation;
    }

    /** The clients that have joined, oldest first. The list is live, but never changes during a handler's call. */
    public List<Connection> members() {
        return membersView;
    }

    /** Sends a message to every member, as {@link Connection#send} does. */
    public void broadcast(Record message) {
        MessageTypes.Encoded encoded = server.messageTypes.encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES);
        members.forEach(member -> member.peer.send(encoded));
        if (simulation != null) {
            simulation.observers.forEach(observer -> observer.broadcast(encoded));
        }
    }

    /** The world as a member saw it when it sent the input that its entity now holds. */
    public PastView asSeenBy(Connection member) {
        if (member.peer.cell != this) {
            throw new IllegalArgumentException(member + " is not in " + this);
        }
        return simulated().asSeenBy(member.peer);
    }

    /** Sets how all clients show an entity and what it spawns, in place of each client's preference. */
    public void setRemoteMode(long entity, RemoteMode mode) {
        trackOf(entity).ownPinnedRole = switch (mode) {
            case INTERPOLATE -> Role.DRAWN;
            case SIMULATE -> Role.SIMULATED;
            case PREDICT -> Role.PREDICTED;
        };
    }

    /** Sets whether clients see an entity from any distance. An {@link InterestRule} still applies. */
    public void setAlwaysRelevant(long entity, boolean always) {
        trackOf(entity).alwaysRelevant = always;
    }

    /** Sets an entity's share of a client's bandwidth when that is short, from 1/64 to 64. Others have 1. */
    public void setImportance(long entity, double importance) {
        if (!(importance >= MIN_IMPORTANCE && importance <= MAX_IMPORTANCE)) {
            throw new IllegalArgumentException("importance must be 1/64 to 64, not " + importance);
        }
        trackOf(entity).importance = (float) importance;
    }

    /** Whether it is neither closed nor failed. */
    public boolean isOpen() {
        return closedFor == null;
    }

    /** Stops the cell. Members that have not been {@linkplain Connection#moveTo moved} elsewhere are disconnected. */
    public void close() {
        closeFor(DisconnectReason.SHUTDOWN);
    }

    @Override
    public String toString() {
        return "cell \"" + name + "\"";
    }

    private void closeFor(DisconnectReason reason) {
        if (closedFor == null) {
            closedFor = reason;
            server.closed(this, reason);
        }
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    Control.Enter invitation() {
        List<Declared> declarations = new ArrayList<>(server.messageTypes.declarations());
        if (simulation == null) {
            return new Control.Enter(name, 0, 0, 0, 0, inputBufferMillis, declarations);
        }
        declarations.addAll(Control.declarationsOf(Internals.of(simulation.simulation.game())));
        Cadence cadence = simulation.cadence;
        return new Control.Enter(
                name,
                cadence.tickRateHz(),
                cadence.ticksPerFrame(),
                cadence.originTick(),
                simulation.history.frame(),
                inputBufferMillis,
                declarations);
    }

    void add(Connection member) {
        members.add(member);
        guarded(() -> handler.onJoin(this, member));
    }

    void rejoin(Connection member) {
        guarded(() -> handler.onRejoin(this, member));
    }

    void remove(Connection member) {
        members.remove(member);
        guarded(() -> {
            handler.onLeave(this, member);
            if (simulation != null) {
                simulation.simulation.despawn(member.avatar());
            }
        });
    }

    void deliver(Connection member, Record message) {
        guarded(() -> handler.onMessage(this, member, message));
    }

    /** Runs game code, and closes this cell if that throws. */
    void guarded(Runnable gameCode) {
        try {
            if (failure == null) {
                gameCode.run();
            }
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            fail(e);
        }
    }

    private void fail(Throwable thrown) {
        failure = thrown;
        server.failed(this);
        closeFor(DisconnectReason.CELL_FAILED);
    }

    void checkControllable(long entity, Connection by) {
        if (entity == Simulation.NO_ENTITY) {
            return;
        }
        trackOf(entity);
        for (Connection other : members) {
            if (other != by && other.avatar() == entity) {
                throw new IllegalArgumentException(other + " already controls entity " + EntityIds.describe(entity));
            }
        }
    }

    private Track trackOf(long entity) {
        int row = Internals.of(simulation()).table().row(entity);
        if (row == Table.NO_ROW) {
            throw new IllegalArgumentException("there is no entity " + EntityIds.describe(entity) + " in " + this);
        }
        return simulated().history.trackAt(row);
    }

    CellSimulation simulated() {
        if (simulation == null) {
            throw new IllegalStateException(this + " has no simulation: open it with a game");
        }
        return simulation;
    }

    /** The settings of a cell that is about to open. Get one from {@link Server#newCell}. */
    public static final class Builder {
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

        Builder(Server server, String name) {
            if (name.length() > MAX_NAME_LENGTH) {
                throw new IllegalArgumentException("a cell's name has at most " + MAX_NAME_LENGTH + " characters");
            }
            this.server = server;
            this.name = name;
        }

        /** Gives the cell a simulation. Without one, as in a lobby, its members only exchange messages. */
        public Builder game(Game game) {
            this.game = game;
            return this;
        }

        /** Sets what a client's {@link GameLoader} gets, such as the rules and the level: at most 16 MiB. */
        public Builder setup(byte[] bytes) {
            if (bytes.length > MessageLimits.TO_CLIENT.maxMessageBytes()) {
                throw new IllegalArgumentException("a cell's setup is at most 16 MiB, not " + bytes.length + " bytes");
            }
            setup = bytes.clone();
            return this;
        }

        /** Sets the game code that runs on the server. */
        public Builder handler(CellHandler handler) {
            this.handler = handler;
            return this;
        }

        /**
         * Sets the snapshots a second, from 5 to 64. There is a whole number of ticks to each, so the nearest such rate is
         * used. The default is half the tick rate.
         */
        public Builder snapshotRateHz(int hz) {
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
        public Builder interestRadius(double units) {
            if (!(units >= 1 && units <= MAX_RADIUS_UNITS)) {
                throw new IllegalArgumentException("the interest radius must be 1 to 100,000 units, not " + units);
            }
            interestRadius = (long) (units * Fixed.ONE);
            return this;
        }

        /** Narrows what each client sees by a rule of the game's own. */
        public Builder interestRule(InterestRule rule) {
            interestRule = rule;
            return this;
        }

        /** Makes every input wait this long for its tick, up to 500 ms. By default the wait adapts to each client's jitter. */
        public Builder fixedInputBuffer(Duration wait) {
            inputBufferMillis =
                    (int) checked("the input buffer", wait, MAX_INPUT_BUFFER).toMillis();
            return this;
        }

        /** Sets how far {@link Cell#asSeenBy} may go back, whatever a client claims: up to 900 ms, and 500 by default. */
        public Builder maxRewind(Duration limit) {
            maxRewind = checked("the rewind limit", limit, MAX_REWIND);
            return this;
        }

        /** Sets the number of the tick before the first, for testing that nothing depends on it. It is 0 by default. */
        public Builder startTick(long tick) {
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
}
