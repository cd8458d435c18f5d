package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;

/** Makes a body travel by its velocity and slide along what it meets. Without it, a body is a fixed obstacle. */
public final class Slide extends SimComponent {
    /** The most that {@link #CONTACTS} counts. */
    public static final int MAX_CONTACTS = 7;

    /** How often a wall, a thing or another body turned or stopped the body in its last tick. Floors do not count. */
    public static final Field CONTACTS =
            Field.integer("contacts", 0, MAX_CONTACTS).sentToSimulators();
}
