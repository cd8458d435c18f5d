package dev.sidestep.movement;

import static dev.sidestep.movement.internal.doom.DoomMath.mul;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/** Fourth in a Doom tick: a body on the ground slows down, judged by its new floor and its old height. */
final class DoomFrictionSystem extends DoomSystem {
    private static final int SHARE_KEPT = Fixed.ONE * 29 / 32;
    private static final int CREEPING_SPEED = Fixed.ONE / 16;

    DoomFrictionSystem() {
        super(Aspect.all(Slide.class, Movement.class));
    }

    @Override
    void advance(int row) {
        if (z[row] <= floor[row]) {
            boolean stops = forwardInput[row] == 0
                    && sideInput[row] == 0
                    && Math.abs(velocityX[row]) < CREEPING_SPEED
                    && Math.abs(velocityY[row]) < CREEPING_SPEED;
            velocityX[row] = stops ? 0 : mul(velocityX[row], SHARE_KEPT);
            velocityY[row] = stops ? 0 : mul(velocityY[row], SHARE_KEPT);
        }
    }
}
