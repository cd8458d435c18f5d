package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.movement.internal.PrivateFields;

/** The double-tap dodge of the arena rules. All that it remembers is here, so a replay cannot stretch its block. Recordings hold the numbers of its states and directions, so they never change. */
public final class Dodge extends SimComponent {
    /** A {@link #STATE}: waiting for a first tap. */
    public static final int READY = 0;

    /** A {@link #STATE}: a second tap of the same key dodges. */
    public static final int ARMED = 1;

    /** A {@link #STATE}: in the air after a dodge. */
    public static final int ACTIVE = 2;

    /** A {@link #STATE}: landed, and blocked from dodging again. */
    public static final int DONE = 3;

    /** A {@link MovementEvents#DIRECTION}: the way the body faces. */
    public static final int FORWARD = 0;

    /** A {@link MovementEvents#DIRECTION}: against the way the body faces. */
    public static final int BACK = 1;

    /** A {@link MovementEvents#DIRECTION}: to the body's left. */
    public static final int LEFT = 2;

    /** A {@link MovementEvents#DIRECTION}: to the body's right. */
    public static final int RIGHT = 3;

    /** {@link #READY}, {@link #ARMED}, {@link #ACTIVE} or {@link #DONE}. The one field that everyone receives. */
    public static final Field STATE = Field.integer("state", READY, DONE);

    static final Field DIRECTION = PrivateFields.DODGE_DIRECTION;
    static final Field TIMER = PrivateFields.DODGE_TIMER;
    static final Field KEYS = PrivateFields.DODGE_KEYS;
}
