package dev.sidestep.movement.component;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimComponent;

/** A body's shape: an upright cylinder standing at its {@link Movement} position. */
public final class Body extends SimComponent {
    /** From 1 to 64 units; 16 at first. */
    public static final Field RADIUS =
            Field.fixed("radius", 1, 64).startingAt(Fixed.of(16)).blended(false);

    /** From 1 to 256 units; 56 at first. */
    public static final Field HEIGHT =
            Field.fixed("height", 1, 256).startingAt(Fixed.of(56)).blended(false);

    /** 1 at first. At 0 the body and other bodies pass through each other, and rays miss it. Walls still stop it. */
    public static final Field SOLID = Field.flag("solid").startingAt(1);
}
