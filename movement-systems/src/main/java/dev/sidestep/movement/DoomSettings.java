package dev.sidestep.movement;

import java.util.Set;

/** The choices that a set of Doom rules was built with. Immutable. */
public final class DoomSettings {
    /** The tick rate that Doom's numbers were made for. They are per tick, so another rate changes every speed. */
    public static final int TICK_RATE_HZ = 35;

    /** The forward or side input of a player who runs. Walking is half of it, and a keyboard strafes at 40. */
    public static final int RUN_COMMAND = 50;

    /** The magnitude of the largest command that a demo can hold. */
    public static final int MAX_COMMAND = 128;

    private final Set<DoomQuirk> quirks;
    private final int commandLimit;
    private final boolean escapeOverlaps;

    DoomSettings(Set<DoomQuirk> quirks, int commandLimit, boolean escapeOverlaps) {
        this.quirks = Set.copyOf(quirks);
        this.commandLimit = commandLimit;
        this.escapeOverlaps = escapeOverlaps;
    }

    /** Whether a quirk is on. */
    public boolean has(DoomQuirk quirk) {
        return quirks.contains(quirk);
    }

    /** See {@link DoomBuilder#commandLimit}. */
    public int commandLimit() {
        return commandLimit;
    }

    /** See {@link DoomBuilder#escapeOverlaps}. */
    public boolean escapeOverlaps() {
        return escapeOverlaps;
    }
}
