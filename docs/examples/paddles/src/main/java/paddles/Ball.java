package paddles;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimComponent;

/** The ball keeps the score, so that a goal is predicted and rolled back with it. */
public final class Ball extends SimComponent {
    static final Field VELOCITY_X =
            Field.fixed("velocityX", -8, 8).startingAt(Fixed.of(4)).sentToSimulators();
    static final Field VELOCITY_Y =
            Field.fixed("velocityY", -8, 8).startingAt(Fixed.of(2.75)).sentToSimulators();
    static final Field LEFT_SCORE = Field.integer("leftScore", 0, 999);
    static final Field RIGHT_SCORE = Field.integer("rightScore", 0, 999);
}
