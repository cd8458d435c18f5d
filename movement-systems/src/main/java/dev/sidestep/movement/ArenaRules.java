package dev.sidestep.movement;

import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.arena.ArenaRuleSet;
import dev.sidestep.movement.internal.arena.ArenaSettings;
import dev.sidestep.movement.internal.arena.ArenaTuning;
import dev.sidestep.movement.internal.codec.StoredRules;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.level.Level;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Running, jumping, the double-tap dodge and a swept slide, at any tick rate. A body that would go more than 256 units
 * across the plan in one tick is slowed to that.
 */
public final class ArenaRules extends MovementRules {
    /** The order of the settings in {@link #toBytes}. Recordings hold those bytes, so add only at the end. */
    static final List<ArenaSetting> STORED_SETTINGS = List.of(
            ArenaSetting.GROUND_SPEED,
            ArenaSetting.ACCELERATION,
            ArenaSetting.FRICTION,
            ArenaSetting.STOP_SPEED,
            ArenaSetting.AIR_CONTROL,
            ArenaSetting.JUMP_SPEED,
            ArenaSetting.GRAVITY,
            ArenaSetting.TERMINAL_SPEED,
            ArenaSetting.STEP_HEIGHT,
            ArenaSetting.BODY_RADIUS,
            ArenaSetting.BODY_HEIGHT,
            ArenaSetting.DODGE_WINDOW,
            ArenaSetting.DODGE_BLOCK,
            ArenaSetting.DODGE_SPEED,
            ArenaSetting.DODGE_LIFT,
            ArenaSetting.DODGE_LANDING_SHARE,
            ArenaSetting.ANALOGUE_RANGE,
            ArenaSetting.SLOPE_LIMIT);

    private final Map<ArenaSetting, Double> values;
    private final ArenaSettings settings;

    private ArenaRules(Builder builder, LevelGrid grid, LevelGeometry geometry, ArenaSettings settings) {
        super(geometry, grid, builder.contact, new ArenaRuleSet(grid, geometry, settings, builder.contact));
        values = Map.copyOf(builder.values);
        this.settings = settings;
    }

    /** Starts with every setting at its default. */
    public static Builder builder(Level level) {
        return new Builder(level);
    }

    /** The value that these rules were built with, in the setting's own unit. */
    public double get(ArenaSetting setting) {
        return values.getOrDefault(setting, setting.defaultValue());
    }

    /**
     * For a gauge: how many more ticks a body's tap window or block has to run, and 0 in any other {@link Dodge#STATE}.
     * Only a peer that simulates the body knows it.
     *
     * @throws IllegalArgumentException unless the entity has a {@link Dodge}
     */
    public int dodgeTicksLeft(SimulationReader simulation, long entity) {
        int timer = simulation.get(entity, PrivateFields.DODGE_TIMER);
        return switch (simulation.get(entity, Dodge.STATE)) {
            case Dodge.ARMED -> timer;
            case Dodge.DONE ->
                ArenaTuning.dodgeBlockTicks(settings, simulation.game().tickRateHz()) + timer;
            default -> 0;
        };
    }

    static ArenaRules fromStored(StoredRules.Arena stored) {
        Builder builder = builder(stored.level()).contact(stored.contact());
        for (int i = 0; i < stored.settings().size(); i++) {
            builder.set(STORED_SETTINGS.get(i), stored.settings().get(i));
        }
        return builder.build();
    }

    /**
     * Defaults are stored too, since a later release may have others. Only a setting that does nothing is left off the
     * end, so that rules which do not use it have the same bytes in every release.
     */
    StoredRules.Arena toStored() {
        ArenaSetting last = ArenaSetting.SLOPE_LIMIT;
        if (!geometry().has3dContent() && !values.containsKey(last)) {
            last = settings.analogueRange() == 0 ? ArenaSetting.DODGE_LANDING_SHARE : ArenaSetting.ANALOGUE_RANGE;
        }
        List<ArenaSetting> stored = STORED_SETTINGS.subList(0, STORED_SETTINGS.indexOf(last) + 1);
        return new StoredRules.Arena(
                level(), contact(), stored.stream().map(this::get).toList());
    }

    /** Collects the settings. Not thread-safe. */
    public static final class Builder {
        private final Level level;
        private final Map<ArenaSetting, Double> values = new EnumMap<>(ArenaSetting.class);
        private boolean contact = true;

        private Builder(Level level) {
            this.level = level;
        }

        /**
         * Changes one setting, in its own unit.
         *
         * @throws IllegalArgumentException naming the setting's range, if the value is outside it
         */
        public Builder set(ArenaSetting setting, double value) {
            values.put(setting, setting.checked(value));
            return this;
        }

        /** Sets whether bodies block each other, as they do by default. Rays hit them either way. */
        public Builder contact(boolean contact) {
            this.contact = contact;
            return this;
        }

        /**
         * Indexes the level and finishes the rules.
         *
         * @throws IllegalArgumentException if the level's walls have more than 1,024 gaps, or one 128-unit square holds
         *     more than 4,096 lines and things
         */
        public ArenaRules build() {
            ArenaSettings settings = new ArenaSettings(
                    get(ArenaSetting.GROUND_SPEED),
                    get(ArenaSetting.ACCELERATION),
                    get(ArenaSetting.FRICTION),
                    get(ArenaSetting.STOP_SPEED),
                    get(ArenaSetting.AIR_CONTROL),
                    get(ArenaSetting.JUMP_SPEED),
                    get(ArenaSetting.GRAVITY),
                    get(ArenaSetting.TERMINAL_SPEED),
                    get(ArenaSetting.STEP_HEIGHT),
                    get(ArenaSetting.BODY_RADIUS),
                    get(ArenaSetting.BODY_HEIGHT),
                    get(ArenaSetting.DODGE_WINDOW),
                    get(ArenaSetting.DODGE_BLOCK),
                    get(ArenaSetting.DODGE_SPEED),
                    get(ArenaSetting.DODGE_LIFT),
                    get(ArenaSetting.DODGE_LANDING_SHARE),
                    get(ArenaSetting.ANALOGUE_RANGE),
                    get(ArenaSetting.SLOPE_LIMIT));
            return new ArenaRules(this, new LevelGrid(level), new LevelGeometry(level), settings);
        }

        private double get(ArenaSetting setting) {
            return values.getOrDefault(setting, setting.defaultValue());
        }
    }
}
