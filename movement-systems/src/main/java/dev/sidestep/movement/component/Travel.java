package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.movement.internal.PrivateFields;

/**
 * Makes an entity one of the level's moving parts. A game tests for it to tell a part from a body, or to list the parts.
 * {@code MovingParts} reads and writes its fields, which change only when the part is started or stopped.
 */
public final class Travel extends SimComponent {
    static final Field PART = PrivateFields.TRAVEL_PART;
    static final Field PLACE = PrivateFields.TRAVEL_PLACE;
    static final Field DIRECTION = PrivateFields.TRAVEL_DIRECTION;
    static final Field LAST_STEP = PrivateFields.TRAVEL_LAST_STEP;
    static final Field LOOPS = PrivateFields.TRAVEL_LOOPS;
    static final LongField SINCE = PrivateFields.TRAVEL_SINCE;

    /** Artemis makes the instances. */
    public Travel() {}
}
