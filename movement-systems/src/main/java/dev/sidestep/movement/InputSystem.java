package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;

/** First in the tick: a body looks where its input says, but never past straight up or down. */
final class InputSystem extends SimSystem {
    InputSystem() {
        super(Aspect.all(Input.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        int[] wantedYaw = column(Input.YAW);
        int[] wantedPitch = column(Input.PITCH);
        int[] yaw = column(Movement.YAW);
        int[] pitch = column(Movement.PITCH);
        for (int run = 0; run < rows.runCount(); run++) {
            for (int row = rows.runStart(run), end = rows.runEnd(run); row < end; row++) {
                yaw[row] = wantedYaw[row];
                pitch[row] = Math.max(-Angle.QUARTER, Math.min(Angle.QUARTER, wantedPitch[row]));
            }
        }
    }
}
