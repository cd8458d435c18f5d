package paddles;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;

final class PaddleSystem extends SimSystem {
    PaddleSystem() {
        super(Aspect.all(Paddle.class, Position.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            set(Position.Y, row, Pong.withinCourt(get(Position.Y, row) + get(Paddle.MOVE, row) * perTick(120)));
        }
    }
}
