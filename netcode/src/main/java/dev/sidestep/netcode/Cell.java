package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Facade;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.server.CellCallbacks;
import dev.sidestep.netcode.internal.server.CellHooks;
import dev.sidestep.netcode.internal.server.CellOptions;
import dev.sidestep.netcode.internal.server.CellSimulation;
import dev.sidestep.netcode.internal.server.ServerCell;
import dev.sidestep.netcode.internal.server.ServerCore;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import dev.sidestep.netcode.internal.support.Ranges;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A part of a server with its own members, its own handler and, if it wants one, its own simulation: a lobby, or a
 * match. Nothing passes from one cell to another but the clients that are moved, and what the game copies. It follows its {@link Server}'s rule
 * for threads.
 */
public final class Cell extends Facade<CellHooks> {
    private static final double MIN_IMPORTANCE = 1.0 / 64;
    private static final double MAX_IMPORTANCE = 64;

    final ServerCell cell;

    /** Made once, so that asking a connection for its cell allocates nothing. */
    final Optional<Cell> present = Optional.of(this);

    @Nullable
    PastView past;

    private final ThreadGuard guard;
    private final List<Connection> members;

    private Cell(Builder builder, CellHandler handler) {
        super(Internals.of(builder));
        guard = builder.server.guard;
        CellCallbacks callbacks = new CellHandlerAdapter(this, handler, builder.interestRule, builder.predictionRule);
        cell = new ServerCell(builder.server, builder.name, builder.options, Internals.of(builder), callbacks, this);
        members = new FacadeList<>(cell.members, Connection::of);
    }

    static Cell of(ServerCell cell) {
        return (Cell) cell.facade;
    }

    /** The name that it was opened with, which clients are told. */
    public String name() {
        return cell.name;
    }

    /**
     * The authoritative simulation. The cell steps it, so it refuses to be stepped or rolled back. Once the cell is closed and
     * its members have left, it can only be read.
     *
     * @throws IllegalStateException if the cell was opened without a game
     */
    public Simulation simulation() {
        guard.check("Cell.simulation");
        return cell.simulated().simulation;
    }

    /** The clients that have joined, oldest first. The list is live, but never changes during a handler's call. */
    public List<Connection> members() {
        guard.check("Cell.members");
        return members;
    }

    /** Sends a message to every member, as {@link Connection#send} does. */
    public void broadcast(Record message) {
        guard.check("Cell.broadcast");
        cell.broadcast(message);
    }

    /**
     * The world as a member saw it when it sent the input that its entity now holds.
     *
     * @throws IllegalArgumentException if the client is not in this cell
     */
    public PastView asSeenBy(Connection member) {
        guard.check("Cell.asSeenBy");
        if (member.connection.cell != cell) {
            throw new IllegalArgumentException(member + " is not in " + this);
        }
        CellSimulation simulated = cell.simulated();
        simulated.rewindFor(member.connection);
        if (past == null) {
            past = new PastView(simulated.simulation, simulated.lagCompensator, guard);
        }
        return past;
    }

    /**
     * Sets how all clients but its owner show an entity and what it spawns, whatever their preference and their distance. One
     * that is attached follows its parent instead.
     */
    public void setRemoteMode(long entity, RemoteMode mode) {
        guard.check("Cell.setRemoteMode");
        cell.simulated().replicated(entity).ownPinnedRole = switch (mode) {
            case INTERPOLATE -> Role.INTERPOLATED;
            case SIMULATE -> Role.SIMULATED;
            case PREDICT -> Role.PREDICTED;
        };
    }

    /** Sets whether clients see an entity from any distance. An {@link InterestRule} still applies, and one that is attached is seen with its parent. */
    public void setAlwaysRelevant(long entity, boolean always) {
        guard.check("Cell.setAlwaysRelevant");
        cell.simulated().replicated(entity).isAlwaysRelevant = always;
    }

    /** Sets an entity's claim on a client's bandwidth, and on a place among the entities that it knows: 1/64 to 64. Others have 1. */
    public void setImportance(long entity, double importance) {
        guard.check("Cell.setImportance");
        if (!(importance >= MIN_IMPORTANCE && importance <= MAX_IMPORTANCE)) {
            throw new IllegalArgumentException("importance must be 1/64 to 64, not " + importance);
        }
        cell.simulated().replicated(entity).importance = (float) importance;
    }

    /**
     * Stops the cell's ticks after any that is running, or lets them go on. Clients stay connected, and stand still too.
     * Messages, joins and leaves go on. No snapshot is sent, so a newcomer sees the world, and a member sees a change to it,
     * only when the pause ends.
     *
     * @throws IllegalStateException if the cell has no simulation
     */
    public void setPaused(boolean paused) {
        guard.check("Cell.setPaused");
        cell.simulated().pause.isWanted = paused;
    }

    /**
     * What {@link #setPaused} was last given.
     *
     * @throws IllegalStateException if the cell has no simulation
     */
    public boolean isPaused() {
        guard.check("Cell.isPaused");
        return cell.simulated().pause.isWanted;
    }

    /** Whether it is neither closed nor failed. */
    public boolean isOpen() {
        guard.check("Cell.isOpen");
        return cell.isOpen();
    }

    /** What the game's code threw, if that has closed the cell. */
    public Optional<Throwable> failure() {
        guard.check("Cell.failure");
        return Optional.ofNullable(cell.failure);
    }

    /** Stops the cell. Members that have not been {@linkplain Connection#moveTo moved} elsewhere are disconnected. */
    public void close() {
        guard.check("Cell.close");
        cell.close();
    }

    @Override
    public String toString() {
        return cell.toString();
    }

    static void checkPlaced(@Nullable Game game, String setting) {
        if (game == null || Internals.of(game).dimensions() == 0) {
            throw new IllegalStateException(setting + " needs positions: name their fields with Game.Builder.placedBy");
        }
    }

    /** The settings of a cell that is about to open. Get one from {@link Server#newCell}. */
    public static final class Builder extends Facade<CellHooks> {
        private static final int MAX_NAME_LENGTH = 100;
        private static final Duration MAX_INPUT_BUFFER = Duration.ofMillis(500);
        private static final Duration MAX_REWIND = Duration.ofMillis(900);
        private static final double MAX_RADIUS_UNITS = 100_000;

        @Nullable
        CellHandler handler;

        private final ServerCore server;
        private final String name;
        private final CellOptions options = new CellOptions();
        private @Nullable InterestRule interestRule;
        private @Nullable PredictionRule predictionRule;
        private boolean hasPredictionRadius;
        private boolean isUsed;

        Builder(ServerCore server, String name) {
            super(new CellHooks(server.guard, server.options.messages()));
            if (name.length() > MAX_NAME_LENGTH) {
                throw new IllegalArgumentException("a cell's name has at most " + MAX_NAME_LENGTH + " characters");
            }
            this.server = server;
            this.name = name;
        }

        /** Gives the cell a simulation. Without one, as in a lobby, its members only exchange messages. */
        public Builder game(Game game) {
            options.game = game;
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
            if (hz < Cadence.MIN_SNAPSHOT_RATE_HZ || hz > Cadence.MAX_SNAPSHOT_RATE_HZ) {
                throw new IllegalArgumentException("the snapshot rate must be " + Cadence.MIN_SNAPSHOT_RATE_HZ + " to "
                        + Cadence.MAX_SNAPSHOT_RATE_HZ + " Hz, not " + hz);
            }
            options.snapshotRateHz = hz;
            return this;
        }

        /**
         * Sets whether clients send one packet for every two ticks' input, and not one a tick. That saves the server nearly half
         * its packets, and makes input wait a tick longer. It is off by default.
         */
        public Builder halfRateInput(boolean halved) {
            options.ticksPerInputPacket = halved ? 2 : 1;
            return this;
        }

        /**
         * Sets whether a client may choose to {@linkplain RemoteMode#SIMULATE simulate} others, as it may by default. That shows
         * it their inputs and every field that is sent to simulators. If not, it interpolates whatever it asks for. {@link
         * Cell#setRemoteMode} still applies.
         */
        public Builder allowSimulating(boolean allowed) {
            options.allowsSimulating = allowed;
            return this;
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
            options.interestRadius = (long) (units * Fixed.ONE);
            return this;
        }

        /** Narrows what each client sees by a rule of the game's own. */
        public Builder interestRule(InterestRule rule) {
            interestRule = rule;
            return this;
        }

        /**
         * Has each client predict the entities within this distance of its avatars, by the game's {@linkplain
         * Game.Builder#placedBy x and y}, so that it foresees touching them. One stays predicted up to a quarter further. A good
         * distance is what two bodies close in a round trip, and their width. The client is shown the inputs of those entities
         * and every field that is sent to simulators. It is 0 by default, which predicts none.
         *
         * @see Connection#setPredictionRadius
         */
        public Builder predictionRadius(double units) {
            options.predictionRadius = Connection.predictionRadiusOf(units);
            hasPredictionRadius = true;
            return this;
        }

        /** Narrows what each client predicts for being near. Without {@link #predictionRadius}, it decides at any distance. */
        public Builder predictionRule(PredictionRule rule) {
            predictionRule = rule;
            return this;
        }

        /** Makes every input wait this long for its tick, up to 500 ms. By default the wait adapts to each client's jitter. */
        public Builder fixedInputBuffer(Duration wait) {
            options.inputBufferMillis = (int)
                    Ranges.checked("the input buffer", wait, MAX_INPUT_BUFFER).toMillis();
            return this;
        }

        /** Sets how far {@link Cell#asSeenBy} may go back, whatever a client claims: up to 900 ms, and 500 by default. */
        public Builder maxRewind(Duration limit) {
            options.maxRewindNs =
                    Ranges.checked("the rewind limit", limit, MAX_REWIND).toNanos();
            return this;
        }

        /**
         * Opens the cell, and calls {@link CellHandler#onOpen}. It ticks from the next poll on.
         *
         * @throws IllegalStateException if the server is closed, an open cell has this name, this builder has opened one
         *     already, or there is a distance for interest or prediction and the game is not {@linkplain Game.Builder#placedBy placed}
         */
        public Cell open() {
            server.guard.check("Cell.Builder.open");
            if (isUsed) {
                throw new IllegalStateException("this builder has opened its cell: call newCell for another");
            }
            server.checkRoomFor(name);
            if (options.interestRadius != 0) {
                checkPlaced(options.game, "an interest radius");
            }
            if (options.predictionRadius != 0) {
                checkPlaced(options.game, "a prediction radius");
            }
            if (predictionRule != null && !hasPredictionRadius) {
                options.predictionRadius = ViewerChoices.ANY_DISTANCE;
            }
            CellHandler gameCode = handler == null ? new CellHandler() {} : handler;
            Cell cell = new Cell(this, gameCode);
            isUsed = true;
            try {
                gameCode.onOpen(cell);
            } catch (RuntimeException | Error e) {
                cell.close();
                throw e;
            }
            return cell;
        }
    }
}
