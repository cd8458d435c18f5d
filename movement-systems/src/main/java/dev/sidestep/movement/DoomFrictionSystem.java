package dev.sidestep.movement;

import static dev.sidestep.movement.internal.doom.DoomMath.mul;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/** Fourth in a Doom tick: a body on the ground slows down, judged by its new floor and its old height. */
final class DoomFrictionSystem extends SimSystem {
    private static final int SHARE_KEPT = Fixed.ONE * 29 / 32;
    private static final int CREEPING_SPEED = Fixed.ONE / 16;

    DoomFrictionSystem() {
        super(Aspect.all(Slide.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        int[] forward = column(Input.FORWARD);
        int[] side = column(Input.SIDE);
        int[] z = column(Movement.Z);
        int[] floor = column(Movement.FLOOR);
        int[] velocityX = column(Movement.VELOCITY_X);
        int[] velocityY = column(Movement.VELOCITY_Y);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (z[row] <= floor[row]) {
                boolean stops = forward[row] == 0
                        && side[row] == 0
                        && Math.abs(velocityX[row]) < CREEPING_SPEED
                        && Math.abs(velocityY[row]) < CREEPING_SPEED;
                velocityX[row] = stops ? 0 : mul(velocityX[row], SHARE_KEPT);
                velocityY[row] = stops ? 0 : mul(velocityY[row], SHARE_KEPT);
            }
        }
    }
}
