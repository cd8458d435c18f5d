package dev.sidestep.movement.internal.doom;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.system.Initializer;
import dev.sidestep.movement.internal.system.MoverSystem;

/** A body that is off its floor steps up to it at once, or falls toward it. */
final class DoomFallSystem extends MoverSystem {
    private static final int GRAVITY = Fixed.ONE;

    private final Cylinder body = new Cylinder();
    private BodyGrid bodies;

    DoomFallSystem() {
        super(Aspect.all(Slide.class, Movement.class, Body.class));
    }

    @Initializer
    @Override
    protected void initialize() {
        bodies = bodyGrid();
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            fall(rows.get(i));
        }
    }

    private void fall(int row) {
        if ((z[row] == floor[row] && velocityZ[row] == 0) || isAttached(row)) {
            return;
        }
        z[row] += velocityZ[row];
        if (z[row] > floor[row]) {
            velocityZ[row] = velocityZ[row] == 0 ? -2 * GRAVITY : velocityZ[row] - GRAVITY;
        } else {
            z[row] = floor[row];
            if (velocityZ[row] < 0) {
                emit(MovementEvents.LANDED, row).set(MovementEvents.FALL_SPEED, -velocityZ[row]);
                velocityZ[row] = 0;
            }
        }
        if (z[row] + height[row] > ceiling[row]) {
            z[row] = ceiling[row] - height[row];
            velocityZ[row] = Math.min(0, velocityZ[row]);
        }
        if (solid[row] != 0) {
            readBody(row, body);
            bodies.put(row, body);
        }
    }
}
