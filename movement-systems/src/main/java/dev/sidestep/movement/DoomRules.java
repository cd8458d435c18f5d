package dev.sidestep.movement;

import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.doom.DoomMap;
import dev.sidestep.movement.internal.space.LevelGrid;
import dev.sidestep.movement.level.Level;
import java.util.EnumSet;
import java.util.Set;

/** Moves a body bit for bit as Doom 1.9 moves a player. There is no jump and no dodge. */
public final class DoomRules extends MovementRules {
    /** The tick rate that Doom's numbers were made for. They are per tick, so another rate changes every speed. */
    public static final int TICK_RATE_HZ = 35;

    /** Doom's forward input for a player who runs. Walking is half of it, and a keyboard strafes at 40. */
    public static final int RUN_COMMAND = 50;

    final DoomSettings settings;

    private DoomRules(Level level, LevelGrid grid, boolean contact, DoomMap map, DoomSettings settings) {
        super(level, grid, contact, new DoomRuleSet(map, settings, contact));
        this.settings = settings;
    }

    /** Starts with every quirk on. */
    public static Builder builder(Level level) {
        return new Builder(level);
    }

    /** Collects the settings. Not thread-safe. */
    public static final class Builder {
        private final Level level;
        private final Set<DoomQuirk> quirks = EnumSet.allOf(DoomQuirk.class);
        private int commandLimit = RUN_COMMAND;
        private boolean escapeOverlaps = true;
        private boolean contact = true;

        private Builder(Level level) {
            this.level = level;
        }

        /** Turns a quirk on or off. */
        public Builder set(DoomQuirk quirk, boolean on) {
            if (on) {
                quirks.add(quirk);
            } else {
                quirks.remove(quirk);
            }
            return this;
        }

        /**
         * Sets the magnitude that forward and side input are each held to, {@link #RUN_COMMAND} by default.
         * Doom leaves this to the keyboard code; here the simulation does it, so a client gains nothing by sending more.
         *
         * @throws IllegalArgumentException unless from 1 to 128
         */
        public Builder commandLimit(int limit) {
            if (limit < 1 || limit > Limits.MAX_COMMAND) {
                throw new IllegalArgumentException(
                        "commandLimit must be 1 to " + Limits.MAX_COMMAND + ", not " + limit);
            }
            commandLimit = limit;
            return this;
        }

        /**
         * Sets whether a body that was put inside another body or a thing can walk out of it, as it can by default. In Doom
         * it is stuck, which would hold for good any two players who share a spawn point.
         */
        public Builder escapeOverlaps(boolean escape) {
            escapeOverlaps = escape;
            return this;
        }

        /** Sets whether bodies block each other, as they do by default. The level's things block either way. */
        public Builder contact(boolean contact) {
            this.contact = contact;
            return this;
        }

        /**
         * Indexes the level and finishes the rules.
         *
         * @throws IllegalArgumentException if the level has no blockmap of its own and is over 32,500 units across or
         *     from the origin, or if its outer walls have more than 1,024 gaps
         */
        public DoomRules build() {
            LevelGrid grid = new LevelGrid(level);
            DoomMap map = new DoomMap(level, grid, quirks.contains(DoomQuirk.PHANTOM_LINE_ZERO));
            DoomSettings settings = new DoomSettings(quirks, commandLimit, escapeOverlaps);
            return new DoomRules(level, grid, contact, map, settings);
        }
    }
}
