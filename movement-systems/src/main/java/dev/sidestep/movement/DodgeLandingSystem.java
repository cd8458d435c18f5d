package dev.sidestep.movement;

import static dev.sidestep.movement.internal.space.Masks.whenAbove;
import static dev.sidestep.movement.internal.space.Masks.whenEqual;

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
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            // Each condition is often true and the whole seldom, so only a branch on the whole is predictable.
            int airborne = whenAbove(z[row], floor[row]) | whenAbove(velocityZ[row], 0);
            if ((whenEqual(dodgeState[row], Dodge.ACTIVE) & ~airborne) != 0) {
                dodgeState[row] = Dodge.DONE;
                dodgeTimer[row] = 0;
                velocityX[row] = Fixed.mul(velocityX[row], tuning.dodgeLandingShare);
                velocityY[row] = Fixed.mul(velocityY[row], tuning.dodgeLandingShare);
            }
        }
    }
}
