package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;

/** First in the tick: a body looks where its input says, but never past straight up or down. */
final class InputSystem extends MoverSystem {
    InputSystem() {
        super(Aspect.all(Input.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int run = 0; run < rows.runCount(); run++) {
            for (int row = rows.runStart(run), end = rows.runEnd(run); row < end; row++) {
                yaw[row] = yawInput[row];
                pitch[row] = Math.max(-Angle.QUARTER, Math.min(Angle.QUARTER, pitchInput[row]));
            }
        }
    }
}
