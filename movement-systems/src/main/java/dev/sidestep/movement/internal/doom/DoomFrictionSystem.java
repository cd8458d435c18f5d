package dev.sidestep.movement.internal.doom;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.doom.map.DoomMath;
import dev.sidestep.movement.internal.system.MoverSystem;

/** A body on the ground slows down. It runs before the fall, so it judges by the new floor and the old height. */
final class DoomFrictionSystem extends MoverSystem {
    /** The share of its velocity that a body keeps in each tick. */
    private static final int FRICTION = Fixed.ONE * 29 / 32;

    /** A body without input stops when it is slower than this on both axes. */
    private static final int STOP_SPEED = Fixed.ONE / 16;

    DoomFrictionSystem() {
        super(Aspect.all(Slide.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (z[row] <= floor[row]) {
                int share = comesToRest(row) ? 0 : FRICTION;
                velocityX[row] = DoomMath.mul(velocityX[row], share);
                velocityY[row] = DoomMath.mul(velocityY[row], share);
            }
        }
    }

    private boolean comesToRest(int row) {
        return forwardInput[row] == 0 && sideInput[row] == 0 && isSlow(velocityX[row]) && isSlow(velocityY[row]);
    }

    private static boolean isSlow(int velocity) {
        return velocity > -STOP_SPEED && velocity < STOP_SPEED;
    }
}
