package paddles;

import com.artemis.Aspect;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;

/** A paddle that its player moves, with no movement module. */
public final class Pong {
    static final int TOP = 120;

    static final Game GAME = Game.builder()
            .components(Paddle.class)
            .system(Phase.MOTION, PaddleSystem::new)
            .build();

    private Pong() {}

    public static final class Paddle extends SimComponent {
        static final Field MOVE = Field.axis("move", -1, 1);
        static final Field Y = Field.integer("y", -TOP, TOP);
    }

    static final class PaddleSystem extends SimSystem {
        PaddleSystem() {
            super(Aspect.all(Paddle.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                set(Paddle.Y, row, Math.max(-TOP, Math.min(TOP, get(Paddle.Y, row) + get(Paddle.MOVE, row))));
            }
        }
    }
}
