package paddles;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;

/** Two paddles, a ball and a score, with no movement module. Lengths are in units. */
final class Pong {
    static final int HALF_WIDTH = Fixed.of(200);
    static final int HALF_HEIGHT = Fixed.of(120);
    static final EventType GOAL = EventType.of("goal");

    static final Game GAME = Game.builder()
            .components(Position.class, Paddle.class, Ball.class)
            .events(GOAL)
            .placedBy(Position.X, Position.Y)
            .system(Phase.MOTION, PaddleSystem::new)
            .system(Phase.MOTION, BallSystem::new)
            .build();

    private Pong() {}

    static int withinCourt(int y) {
        return Math.max(-HALF_HEIGHT, Math.min(HALF_HEIGHT, y));
    }
}
