package dev.sidestep.movement;

import java.util.Set;

/** The choices that a set of Doom rules was built with. */
record DoomSettings(Set<DoomQuirk> quirks, int commandLimit, boolean escapeOverlaps) {
    DoomSettings {
        quirks = Set.copyOf(quirks);
    }

    boolean has(DoomQuirk quirk) {
        return quirks.contains(quirk);
    }
}
