package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.Facade;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.ecs.internal.ThreadGuard;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.MessageCodec;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.server.CellHooks;
import dev.sidestep.netcode.internal.server.Track;
import dev.sidestep.netcode.internal.session.Ranges;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A part of a server with its own members, its own handler and, if it wants one, its own simulation: a lobby, or a
 * match. Nothing passes from one cell to another but the clients that are moved. It follows its {@link Server}'s rule
 * for threads.
 */
public final class Cell extends Facade<CellHooks> {
    private static final double MIN_IMPORTANCE = 1.0 / 64;
    private static final double MAX_IMPORTANCE = 64;

    final Server server;
    final byte[] setup;
    final CellHandler handler;
    final @Nullable CellSimulation simulation;

    /** Made once, so that asking a connection for its cell allocates nothing. */
    final Optional<Cell> present = Optional.of(this);

    /** What the game's code threw. */
    @Nullable
    Throwable thrown;

    private final String name;
    private final ThreadGuard guard;
    private final int inputBufferMillis;
    private final List<Connection> members = new ArrayList<>();
    private final List<Connection> membersView = Collections.unmodifiableList(members);
    private boolean closed;

    private Cell(Builder options) {
        super(Internals.of(options));
        server = options.server;
        guard = server.guard;
        name = options.name;
        setup = Internals.of(options).setup;
        handler = options.handler == null ? new CellHandler() {} : options.handler;
        inputBufferMillis = options.inputBufferMillis;
        simulation = options.game == null ? null : new CellSimulation(this, options.game, options);
    }

    /** The name that it was opened with, which clients are told. */
    public String name() {
        return name;
    }

    /**
     * The authoritative simulation. The cell steps it, so it refuses to be stepped or restored. Once the cell is closed and
     * its members have left, it can only be read.
     *
     * @throws IllegalStateException if the cell was opened without a game
     */
    public Simulation simulation() {
        guard.check("Cell.simulation");
        return simulated().simulation;
    }

    /** The clients that have joined, oldest first. The list is live, but never changes during a handler's call. */
    public List<Connection> members() {
        guard.check("Cell.members");
        return membersView;
    }

    /** Sends a message to every member, as {@link Connection#send} does. */
    public void broadcast(Record message) {
        guard.check("Cell.broadcast");
        MessageCodec.Encoded encoded = server.messageTypes.encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES);
        members.forEach(member -> member.peer.send(encoded));
        if (simulation != null) {
            simulation.observers.forEach(observer -> observer.broadcast(encoded));
        }
    }

    /**
     * The world as a member saw it when it sent the input that its entity now holds.
     *
     * @throws IllegalArgumentException if the client is not in this cell
     */
    public PastView asSeenBy(Connection member) {
        guard.check("Cell.asSeenBy");
        if (member.peer.cell != this) {
            throw new IllegalArgumentException(member + " is not in " + this);
        }
        return simulated().asSeenBy(member.peer);
    }

    /** Sets how all clients show an entity and what it spawns, in place of each client's preference. */
    public void setRemoteMode(long entity, RemoteMode mode) {
        guard.check("Cell.setRemoteMode");
        trackOf(entity).ownPinnedRole = switch (mode) {
            case INTERPOLATE -> Role.DRAWN;
            case SIMULATE -> Role.SIMULATED;
            case PREDICT -> Role.PREDICTED;
        };
    }

    /** Sets whether clients see an entity from any distance. An {@link InterestRule} still applies. */
    public void setAlwaysRelevant(long entity, boolean always) {
        guard.check("Cell.setAlwaysRelevant");
        trackOf(entity).alwaysRelevant = always;
    }

    /** Sets an entity's share of a client's bandwidth when that is short, from 1/64 to 64. Others have 1. */
    public void setImportance(long entity, double importance) {
        guard.check("Cell.setImportance");
        if (!(importance >= MIN_IMPORTANCE && importance <= MAX_IMPORTANCE)) {
            throw new IllegalArgumentException("importance must be 1/64 to 64, not " + importance);
        }
        trackOf(entity).importance = (float) importance;
    }

    /** Whether it is neither closed nor failed. */
    public boolean isOpen() {
        guard.check("Cell.isOpen");
        return !closed;
    }

    /** What the game's code threw, if that has closed the cell. */
    public Optional<Throwable> failure() {
        guard.check("Cell.failure");
        return Optional.ofNullable(thrown);
    }

    /** Stops the cell. Members that have not been {@linkplain Connection#moveTo moved} elsewhere are disconnected. */
    public void close() {
        guard.check("Cell.close");
        if (!closed) {
            closed = true;
            server.reception.cellClosed(this);
            if (members.isEmpty() && !server.polls.isRunning()) {
                freeze();
            }
        }
    }

    @Override
    public String toString() {
        return "cell \"" + name + "\"";
    }

    /** Called when the last handler that could change the simulation has returned. */
    void freeze() {
        if (simulation != null) {
            Internals.of(simulation.simulation).access().refuseWrites(this + " is closed");
        }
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
            if (thrown == null) {
                gameCode.run();
            }
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            fail(e);
        }
    }

    private void fail(Throwable failure) {
        thrown = failure;
        server.reception.cellFailed(this);
        close();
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
    public static final class Builder extends Facade<CellHooks> {
        private static final int MAX_NAME_LENGTH = 100;
        private static final Duration MAX_INPUT_BUFFER = Duration.ofMillis(500);
        private static final Duration MAX_REWIND = Duration.ofMillis(900);
        private static final double MAX_RADIUS_UNITS = 100_000;

        final Server server;
        final String name;

        @Nullable
        Game game;

        @Nullable
        CellHandler handler;

        @Nullable
        InterestRule interestRule;

        long interestRadius;
        int inputBufferMillis = -1;
        Duration maxRewind = Duration.ofMillis(500);
        private int snapshotRateHz;
        private boolean isUsed;

        Builder(Server server, String name) {
            super(new CellHooks(server.guard, server.messageTypes));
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
            Internals.of(this).setup = bytes.clone();
            return this;
        }

        /**
         * Sets the game code that runs on the server.
         *
         * @throws IllegalStateException if there is one already
         */
        public Builder handler(CellHandler handler) {
            if (this.handler != null) {
                throw new IllegalStateException("the cell has a handler already: let that one call the other");
            }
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
            inputBufferMillis = (int)
                    Ranges.checked("the input buffer", wait, MAX_INPUT_BUFFER).toMillis();
            return this;
        }

        /** Sets how far {@link Cell#asSeenBy} may go back, whatever a client claims: up to 900 ms, and 500 by default. */
        public Builder maxRewind(Duration limit) {
            maxRewind = Ranges.checked("the rewind limit", limit, MAX_REWIND);
            return this;
        }

        /**
         * Opens the cell, and calls {@link CellHandler#onOpen}. It ticks from the next poll on.
         *
         * @throws IllegalStateException if the server is closed, an open cell has this name, this builder has opened one
         *     already, or there is an interest radius and the game is not {@linkplain Game.Builder#placedBy placed}
         */
        public Cell open() {
            server.guard.check("Cell.Builder.open");
            if (isUsed) {
                throw new IllegalStateException("this builder has opened its cell: call newCell for another");
            }
            server.checkRoomFor(name);
            if (interestRadius != 0 && (game == null || Internals.of(game).dimensions() == 0)) {
                throw new IllegalStateException(
                        "an interest radius needs positions: name their fields with Game.Builder.placedBy");
            }
            Cell cell = new Cell(this);
            isUsed = true;
            server.cells.add(cell);
            try {
                cell.handler.onOpen(cell);
            } catch (RuntimeException | Error e) {
                cell.close();
                throw e;
            }
            return cell;
        }
    }
}
