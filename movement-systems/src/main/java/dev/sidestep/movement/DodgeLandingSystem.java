package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;

/** Last: a dodge that has come down loses most of its speed, and its block begins. */
final class DodgeLandingSystem extends TunedSystem {
    DodgeLandingSystem(ArenaSettings settings) {
        super(Aspect.all(Movement.class, Dodge.class), settings);
    }

    @Override
    protected void process(Rows rows) {
        int[] state = column(Dodge.STATE);
        int[] timer = column(Dodge.TIMER);
        int[] z = column(Movement.Z);
        int[] floor = column(Movement.FLOOR);
        int[] velocityX = column(Movement.VELOCITY_X);
        int[] velocityY = column(Movement.VELOCITY_Y);
        int[] velocityZ = column(Movement.VELOCITY_Z);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (state[row] == Dodge.ACTIVE && Movement.isGrounded(z[row], floor[row], velocityZ[row])) {
                state[row] = Dodge.DONE;
                timer[row] = 0;
                velocityX[row] = Fixed.mul(velocityX[row], tuning.dodgeLandingShare);
                velocityY[row] = Fixed.mul(velocityY[row], tuning.dodgeLandingShare);
            }
        }
    }
}
