package dev.sidestep.movement.internal;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.LongField;

/** The fields of public components that are the algorithms' own, and so no part of the API. */
public final class PrivateFields {
    /** The key that was armed last, as one of Dodge's four directions. Of keys pressed together the highest counts. */
    public static final Field DODGE_DIRECTION = Field.integer("direction", 0, 3).sentToSimulators();

    /** Ticks left for the second tap; once landed, minus the ticks since. */
    public static final Field DODGE_TIMER = Field.integer("timer", -512, 511).sentToSimulators();

    /** The keys that were down in the last tick, a bit for each direction. */
    public static final Field DODGE_KEYS = Field.integer("keys", 0, 15).sentToSimulators();

    /** How often a wall, a thing or another body turned or stopped the body in its last tick. Floors do not count. */
    public static final Field SLIDE_CONTACTS =
            Field.integer("contacts", 0, Limits.MAX_CONTACTS).sentToSimulators();

    /** Set from when a body steps on a moving part until it stands on something else, so a jump does not clear it. */
    public static final Field TOUCH_RIDES = Field.flag("rides").sentToSimulators();

    /** Whether its crusher has gone so far into it that the two now pass through each other. */
    public static final Field TOUCH_ENGULFED = Field.flag("engulfed").sentToSimulators();

    /** Which of the level's moving parts it is, counted from 1. */
    public static final Field TRAVEL_PART = Field.integer("part", 0, Limits.MAX_MOVING_PARTS);

    /** The tick in which it was last started or stopped. */
    public static final LongField TRAVEL_SINCE = LongField.of("since");

    /** How many ticks along its path it was then. */
    public static final Field TRAVEL_PLACE = Field.integer("place", 0, (1 << 20) - 1);

    /** The way that it has gone since, if any. */
    public static final Field TRAVEL_DIRECTION = Field.integer("direction", -1, 1);

    /** The way that it went in the tick of {@link #TRAVEL_SINCE}. Riders that move later in that tick are carried by it. */
    public static final Field TRAVEL_LAST_STEP = Field.integer("lastStep", -1, 1);

    public static final Field TRAVEL_LOOPS = Field.flag("loops");

    private PrivateFields() {}
}
