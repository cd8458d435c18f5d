package dev.sidestep.movement;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.GameModule;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.space.LevelGrid;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * How bodies move on one level. Immutable, so any number of games and threads can share it.
 *
 * <pre>{@code
 * MovementRules rules = MovementRules.arena(level).set(ArenaSetting.GRAVITY, 600).build();
 * Simulation simulation = Simulation.create(Game.builder().module(rules).build());
 * long player = rules.spawn(simulation, level.spawnPoints().get(0));
 * simulation.set(player, Input.FORWARD, 50);
 * simulation.step();
 * }</pre>
 *
 * @see Bodies
 * @see RayCast
 */
public final class MovementRules implements GameModule {
    /** The arena rules slow a body that would go further than this in one tick, in units across the plan. */
    public static final int MAX_UNITS_A_TICK = 256;

    private final Level level;
    private final LevelGrid grid;
    private final boolean contact;
    private final RuleSet ruleSet;

    MovementRules(Level level, LevelGrid grid, boolean contact, RuleSet ruleSet) {
        this.level = level;
        this.grid = grid;
        this.contact = contact;
        this.ruleSet = ruleSet;
    }

    /** Starts the arena rules: running, jumping, the double-tap dodge and a swept slide. */
    public static ArenaBuilder arena(Level level) {
        return new ArenaBuilder(level);
    }

    /**
     * Starts the Doom rules, which move a body bit for bit as Doom 1.9 moves a player. There is no jump and no dodge.
     * Run them at {@value DoomSettings#TICK_RATE_HZ} ticks a second.
     */
    public static DoomBuilder doom(Level level) {
        return new DoomBuilder(level);
    }

    /**
     * The rules that {@link #toBytes} wrote, in this release or an earlier one. The bytes need not be trusted: time and
     * memory are bounded by the limits of {@link Level}.
     *
     * @throws IllegalArgumentException naming the cause, if they are anything else
     */
    public static MovementRules fromBytes(byte[] bytes) {
        return RulesCodec.read(bytes);
    }

    /**
     * The rule set, every setting and the level, for a joining client or a recording. A WAD map's blockmap and nodes are
     * included; any other attachment of the level is not.
     */
    public byte[] toBytes() {
        return RulesCodec.write(this);
    }

    /** Adds the components, events and systems, and places entities by their position. A game takes one set of rules. */
    @Override
    public void install(Game.Builder game) {
        game.components(Input.class, Movement.class, Body.class, Dodge.class, Slide.class)
                .events(
                        MovementEvents.JUMPED,
                        MovementEvents.DODGED,
                        MovementEvents.LANDED,
                        MovementEvents.LINE_CROSSED)
                .placedBy(Movement.X, Movement.Y, Movement.Z);
        ruleSet.addSystems(game, () -> new Bodies(level, ruleSet));
    }

    /** The level. */
    public Level level() {
        return level;
    }

    /** Whether bodies block each other. */
    public boolean contact() {
        return contact;
    }

    /** The settings, if these are the arena rules. */
    public Optional<ArenaSettings> arenaSettings() {
        return ruleSet instanceof ArenaRuleSet arena ? Optional.of(arena.settings()) : Optional.empty();
    }

    /** The settings, if these are the Doom rules. */
    public Optional<DoomSettings> doomSettings() {
        return ruleSet instanceof DoomRuleSet doom ? Optional.of(doom.settings()) : Optional.empty();
    }

    /** The number of the sector at a fixed-point place, or {@link Sector#NONE} outside the level's walls. */
    public int sectorAt(int x, int y) {
        return grid.sectorAt(x, y);
    }

    /**
     * Spawns a body with all five movement components, between ticks, and returns its id.
     *
     * @throws IllegalArgumentException if the point is outside the level
     * @see Bodies#respawn
     */
    public long spawn(Simulation simulation, SpawnPoint point) {
        // Simulation.system would bring every system up to date, which is slow to do once for each of a crowd.
        Bodies bodies = simulation.world().getSystem(Bodies.class);
        if (bodies == null) {
            throw new IllegalArgumentException("the game has no movement: add the rules with Game.Builder.module");
        }
        bodies.checkInside(point.x(), point.y());
        long entity = simulation.spawn(Input.class, Movement.class, Body.class, Dodge.class, Slide.class);
        simulation.set(entity, Body.RADIUS, ruleSet.bodyRadius());
        simulation.set(entity, Body.HEIGHT, ruleSet.bodyHeight());
        bodies.respawn(entity, point);
        return entity;
    }

    LevelGrid grid() {
        return grid;
    }

    /** Collects the settings of the arena rules. */
    public static final class ArenaBuilder {
        private final Level level;
        private final Map<ArenaSetting, Double> values = new EnumMap<>(ArenaSetting.class);
        private boolean contact = true;

        private ArenaBuilder(Level level) {
            this.level = level;
        }

        /**
         * Changes one setting.
         *
         * @throws IllegalArgumentException naming the setting's range, if the value is outside it
         */
        public ArenaBuilder set(ArenaSetting setting, double value) {
            values.put(setting, setting.checked(value));
            return this;
        }

        /** Sets whether bodies block each other, as they do by default. Rays hit them either way. */
        public ArenaBuilder contact(boolean contact) {
            this.contact = contact;
            return this;
        }

        /**
         * Indexes the level and finishes the rules.
         *
         * @throws IllegalArgumentException if the level's walls have more than 1,024 gaps, or one 128-unit square holds more than 4,096 lines and things
         */
        public MovementRules build() {
            LevelGrid grid = new LevelGrid(level);
            return new MovementRules(level, grid, contact, new ArenaRuleSet(grid, new ArenaSettings(values), contact));
        }
    }
}
