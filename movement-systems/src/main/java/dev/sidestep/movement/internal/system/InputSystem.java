package dev.sidestep.movement.internal.system;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.Ints;

/** A body looks where its input says, but never past straight up or down. */
public final class InputSystem extends MoverSystem {
    public InputSystem() {
        super(Aspect.all(Input.class, Movement.class));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            yaw[row] = yawInput[row];
            pitch[row] = Ints.clamp(pitchInput[row], -Angle.QUARTER, Angle.QUARTER);
        }
    }
}
