package dev.sidestep.movement;

import java.util.Map;

/** The values that a set of arena rules was built with. Immutable. */
final class ArenaSettings {
    private final Map<ArenaSetting, Double> values;

    ArenaSettings(Map<ArenaSetting, Double> values) {
        this.values = Map.copyOf(values);
    }

    double get(ArenaSetting setting) {
        return values.getOrDefault(setting, setting.defaultValue());
    }
}
