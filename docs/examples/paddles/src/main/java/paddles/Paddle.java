package paddles;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.SimComponent;

/** What a player steers. */
public final class Paddle extends SimComponent {
    static final Field MOVE = Field.axis("move", -1, 1);
}
