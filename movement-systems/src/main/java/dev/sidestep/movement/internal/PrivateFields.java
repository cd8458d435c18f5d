package dev.sidestep.movement.internal;

import dev.sidestep.ecs.Field;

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

    private PrivateFields() {}
}
