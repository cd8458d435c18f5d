package dev.sidestep.movement;

import dev.sidestep.movement.internal.doom.DoomMap;
import dev.sidestep.movement.internal.space.LevelGrid;
import dev.sidestep.movement.level.Level;
import java.util.EnumSet;
import java.util.Set;

/** Collects the settings of the Doom rules, starting from every quirk on. Not thread-safe. */
public final class DoomBuilder {
    private final Level level;
    private final Set<DoomQuirk> quirks = EnumSet.allOf(DoomQuirk.class);
    private int commandLimit = DoomSettings.RUN_COMMAND;
    private boolean escapeOverlaps = true;
    private boolean contact = true;

    DoomBuilder(Level level) {
        this.level = level;
    }

    /** Turns a quirk off. */
    public DoomBuilder without(DoomQuirk quirk) {
        quirks.remove(quirk);
        return this;
    }

    /**
     * Sets the magnitude that forward and side input are each held to, {@value DoomSettings#RUN_COMMAND} by default.
     * Doom leaves this to the keyboard code; here the simulation does it, so a client gains nothing by sending more.
     *
     * @throws IllegalArgumentException unless from 1 to {@value DoomSettings#MAX_COMMAND}
     */
    public DoomBuilder commandLimit(int limit) {
        if (limit < 1 || limit > DoomSettings.MAX_COMMAND) {
            throw new IllegalArgumentException(
                    "commandLimit must be 1 to " + DoomSettings.MAX_COMMAND + ", not " + limit);
        }
        commandLimit = limit;
        return this;
    }

    /**
     * Sets whether a body that was put inside another body or a thing can walk out of it, as it can by default. In Doom
     * it is stuck, which would hold for good any two players who share a spawn point.
     */
    public DoomBuilder escapeOverlaps(boolean escape) {
        escapeOverlaps = escape;
        return this;
    }

    /** Sets whether bodies block each other, as they do by default. The level's things block either way. */
    public DoomBuilder contact(boolean contact) {
        this.contact = contact;
        return this;
    }

    /**
     * Indexes the level and finishes the rules.
     *
     * @throws IllegalArgumentException if the level has no blockmap of its own and is over 32,500 units across or
     *     from the origin, or if its outer walls have more than 1,024 gaps
     */
    public MovementRules build() {
        LevelGrid grid = new LevelGrid(level);
        DoomMap map = new DoomMap(level, grid, quirks.contains(DoomQuirk.PHANTOM_LINE_ZERO));
        DoomSettings settings = new DoomSettings(quirks, commandLimit, escapeOverlaps);
        return new MovementRules(level, grid, contact, new DoomRuleSet(map, settings, contact));
    }
}
