package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;

/** The double-tap dodge of the arena rules. All that it remembers is here, so a replay cannot stretch its block. */
public final class Dodge extends SimComponent {
    /** A {@link #STATE}: ready for a first tap. */
    public static final int NONE = 0;

    /** A {@link #STATE}: a second tap of the same key dodges. */
    public static final int ARMED = 1;

    /** A {@link #STATE}: in the air after a dodge. */
    public static final int ACTIVE = 2;

    /** A {@link #STATE}: landed, and blocked from dodging again. */
    public static final int DONE = 3;

    /** A {@link #DIRECTION}. */
    public static final int FORWARD = 0;

    /** A {@link #DIRECTION}. */
    public static final int BACK = 1;

    /** A {@link #DIRECTION}. */
    public static final int LEFT = 2;

    /** A {@link #DIRECTION}. */
    public static final int RIGHT = 3;

    /** {@link #NONE}, {@link #ARMED}, {@link #ACTIVE} or {@link #DONE}. The one field that everyone receives. */
    public static final Field STATE = Field.integer("state", NONE, DONE);

    /** The key that was armed last. Of keys pressed together the highest counts. */
    public static final Field DIRECTION =
            Field.integer("direction", FORWARD, RIGHT).sentToSimulators();

    /** Ticks left for the second tap; once landed, minus the ticks since. */
    public static final Field TIMER = Field.integer("timer", -512, 511).sentToSimulators();

    /** The keys that were down in the last tick, a bit for each direction. */
    public static final Field KEYS = Field.integer("keys", 0, 15).sentToSimulators();
}
