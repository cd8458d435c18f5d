package dev.sidestep.movement.internal.arena;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;

/** A dodge that has come down loses most of its speed, and its block begins. */
final class DodgeLandingSystem extends ArenaSystem {
    DodgeLandingSystem(ArenaSettings settings) {
        super(Aspect.all(Movement.class, Dodge.class), settings);
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (dodgeState[row] == Dodge.ACTIVE && isGrounded(row)) {
                dodgeState[row] = Dodge.DONE;
                dodgeTimer[row] = 0;
                velocityX[row] = Fixed.mul(velocityX[row], tuning.dodgeLandingShare);
                velocityY[row] = Fixed.mul(velocityY[row], tuning.dodgeLandingShare);
            }
        }
    }
}
