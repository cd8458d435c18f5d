package dev.sidestep.movement;

import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.space.LevelGrid;
import dev.sidestep.movement.level.Level;
import java.util.EnumMap;
import java.util.Map;

/**
 * Running, jumping, the double-tap dodge and a swept slide, at any tick rate. A body that would go more than 256 units
 * across the plan in one tick is slowed to that.
 */
public final class ArenaRules extends MovementRules {
    private final ArenaSettings settings;

    private ArenaRules(Level level, LevelGrid grid, boolean contact, ArenaSettings settings) {
        super(level, grid, contact, new ArenaRuleSet(grid, settings, contact));
        this.settings = settings;
    }

    /** Starts with every setting at its default. */
    public static Builder builder(Level level) {
        return new Builder(level);
    }

    /** The value that these rules were built with, in the setting's own unit. */
    public double get(ArenaSetting setting) {
        return settings.get(setting);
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
            return new ArenaRules(level, new LevelGrid(level), contact, new ArenaSettings(values));
        }
    }
}
