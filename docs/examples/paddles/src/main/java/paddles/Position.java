package paddles;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;

/** A place on the court, from its middle. */
public final class Position extends SimComponent {
    static final Field X = Field.fixed("x", -256, 256);
    static final Field Y = Field.fixed("y", -128, 128);
}
