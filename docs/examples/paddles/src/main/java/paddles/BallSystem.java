package paddles;

import com.artemis.Aspect;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;

final class BallSystem extends SimSystem {
    private static final int HALF_PADDLE = Fixed.of(24);

    BallSystem() {
        super(Aspect.all(Ball.class, Position.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            move(rows.get(i));
        }
    }

    private void move(int ball) {
        int x = get(Position.X, ball) + get(Ball.VELOCITY_X, ball);
        int y = get(Position.Y, ball) + get(Ball.VELOCITY_Y, ball);
        if (Math.abs(y) > Pong.HALF_HEIGHT) {
            set(Ball.VELOCITY_Y, ball, -get(Ball.VELOCITY_Y, ball));
        }
        if (Math.abs(x) >= Pong.HALF_WIDTH) {
            set(Ball.VELOCITY_X, ball, -get(Ball.VELOCITY_X, ball));
            if (!meetsAPaddle(x, y)) {
                Field score = x < 0 ? Ball.RIGHT_SCORE : Ball.LEFT_SCORE;
                set(score, ball, Math.min(score.max(), get(score, ball) + 1));
                emit(Pong.GOAL, ball);
                markTeleported(ball);
                x = 0;
            }
        }
        set(Position.X, ball, x);
        set(Position.Y, ball, Pong.withinCourt(y));
    }

    private boolean meetsAPaddle(int x, int y) {
        Rows paddles = rowsWith(Paddle.class);
        for (int i = 0; i < paddles.size(); i++) {
            int paddle = paddles.get(i);
            if ((get(Position.X, paddle) < 0) == (x < 0) && Math.abs(get(Position.Y, paddle) - y) <= HALF_PADDLE) {
                return true;
            }
        }
        return false;
    }
}
