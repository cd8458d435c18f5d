package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.movement.internal.PrivateFields;

/** Makes a body travel by its velocity and slide along what it meets. Without it, a body is a fixed obstacle. */
public final class Slide extends SimComponent {
    static final Field CONTACTS = PrivateFields.SLIDE_CONTACTS;
}
