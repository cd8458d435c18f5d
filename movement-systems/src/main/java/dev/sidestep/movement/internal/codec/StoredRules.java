package dev.sidestep.movement.internal.codec;

import dev.sidestep.movement.level.Level;
import java.util.List;

/** What the bytes of a set of rules hold. A list is shorter if an earlier release, with fewer settings, wrote it. */
public sealed interface StoredRules {
    Level level();

    boolean contact();

    /** The arena rules, with their settings in the order that {@code ArenaRules} stores them. */
    record Arena(Level level, boolean contact, List<Double> settings) implements StoredRules {}

    /** The Doom rules, with their quirks in the order that {@code DoomRules} stores them. */
    record Doom(Level level, boolean contact, int commandLimit, boolean escapeOverlaps, List<Boolean> quirks)
            implements StoredRules {}
}
