package dev.sidestep.demo.game;

import dev.sidestep.demo.ctf.Grenade;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Body;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.testing.Diagnostics;
import org.jspecify.annotations.Nullable;

/**
 * The game on a server: a lobby cell, where clients give their names, and the arena cell that they then pass into.
 *
 * <pre>{@code
 * Server server = Server.builder(transport).messages(Instagib.MESSAGES).build();
 * Arena arena = Arena.builder(rules).npcs(5).open(server);
 * }</pre>
 */
public final class Arena {
    /** The most NPCs. */
    public static final int MAX_NPCS = 100_000;

    /** How near another body must be for a client to predict it, unless the builder says otherwise. */
    public static final int PREDICT_WITHIN_UNITS = 192;

    private final Instagib instagib;
    private final Cell cell;

    private Arena(Builder options, Server server) {
        instagib = new Instagib(options.rules, options.equipment, options.mode, options.tickRateHz);
        Lobby lobby = new Lobby(server);
        ArenaHandler handler =
                new ArenaHandler(instagib, lobby, options.seed, options.lagCompensation, options.predictWithinUnits);
        Cell.Builder arena = server.newCell("arena")
                .game(instagib.game())
                .setup(instagib.setup())
                .halfRateInput(options.halfRateInput)
                .predictionRadius(options.predictWithinUnits)
                .predictionRule((member, entity, isPredicted) -> movesPlayers(entity))
                .handler(handler);
        Diagnostics.startTick(arena, options.startTick);
        if (options.snapshotRateHz != null) {
            arena.snapshotRateHz(options.snapshotRateHz);
        }
        // Clients arrive in the oldest cell.
        server.newCell("lobby").handler(lobby).open();
        cell = arena.open();
        lobby.leadTo(cell);
        handler.populate(cell, options.npcs);
        if (instagib.hasPickups()) {
            new PickupPlacer(options.rules).placeAll(cell.simulation());
        }
    }

    /**
     * Starts on an arena with no NPCs, at the usual tick rate of the rules.
     *
     * @throws IllegalArgumentException if the level has no spawn point
     */
    public static Builder builder(MovementRules rules) {
        return new Builder(rules);
    }

    /** Whether a level that has a spawn point can be played in {@link Mode#CTF}. */
    public static boolean hasRoomForBases(MovementRules rules) {
        return new Bases(rules).areFarEnoughApart();
    }

    /** The cell in which the game is played. */
    public Cell cell() {
        return cell;
    }

    /** The game that is played. */
    public Instagib instagib() {
        return instagib;
    }

    /** Nothing else can block or throw a player, so nothing else is worth its exact state in every snapshot. */
    private boolean movesPlayers(long entity) {
        return cell.simulation().has(entity, Body.class)
                || (instagib.isCtf() && cell.simulation().has(entity, Grenade.class));
    }

    /** The options of an arena. The rates and the start tick are checked by {@link #open}. */
    public static final class Builder {
        private final MovementRules rules;
        private Equipment equipment;
        private Mode mode = Mode.INSTAGIB;
        private double predictWithinUnits;
        private int tickRateHz;
        private @Nullable Integer snapshotRateHz;
        private int npcs;
        private long seed;
        private long startTick;
        private boolean halfRateInput;
        private boolean lagCompensation = true;

        private Builder(MovementRules rules) {
            if (rules.level().spawnPoints().isEmpty()) {
                throw new IllegalArgumentException("the level has no spawn point");
            }
            this.rules = rules;
            tickRateHz = rules instanceof DoomRules ? DoomRules.TICK_RATE_HZ : 60;
            equipment = rules.contact() ? Equipment.WEAPONS_AND_PICKUPS : Equipment.NONE;
            predictWithinUnits = rules.contact() ? PREDICT_WITHIN_UNITS : 0;
        }

        /** Sets what players have: by default all that there is, or nothing if bodies pass through each other. */
        public Builder equipment(Equipment equipment) {
            this.equipment = equipment;
            return this;
        }

        /** Sets what is played for: by default instagib. */
        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        /** As {@link Cell.Builder#predictionRadius}, for bodies and grenades: by default {@link #PREDICT_WITHIN_UNITS} if they collide. */
        public Builder predictWithin(double units) {
            predictWithinUnits = units;
            return this;
        }

        /** Sets the ticks a second: by default 60, or 35 under the Doom rules. */
        public Builder tickRateHz(int hz) {
            tickRateHz = hz;
            return this;
        }

        /** Sets the snapshots a second: by default half the tick rate. */
        public Builder snapshotRateHz(int hz) {
            snapshotRateHz = hz;
            return this;
        }

        /** As {@link Cell.Builder#halfRateInput}. */
        public Builder halfRateInput(boolean halved) {
            halfRateInput = halved;
            return this;
        }

        /** Sets how many NPCs play, up to {@link #MAX_NPCS}. */
        public Builder npcs(int count) {
            if (count < 0 || count > MAX_NPCS) {
                throw new IllegalArgumentException("the number of NPCs must be 0 to " + MAX_NPCS + ", not " + count);
            }
            npcs = count;
            return this;
        }

        /** Sets the seed of the NPCs and of the choice of spawn points. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** As {@link Diagnostics#startTick}. */
        public Builder startTick(long tick) {
            startTick = tick;
            return this;
        }

        /** Sets whether a shot is judged against what its shooter saw, as by default, or against the present. */
        public Builder lagCompensation(boolean on) {
            lagCompensation = on;
            return this;
        }

        /**
         * Opens both cells, on a server that has {@link Instagib#MESSAGES} and no other cell yet.
         *
         * @throws IllegalArgumentException naming the option that is out of range, or if the level is too small for the mode
         */
        public Arena open(Server server) {
            return new Arena(this, server);
        }
    }
}
