package recipes;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.component.Touch;

/** Starts the lift under a rider. */
final class LiftSystem extends SimSystem {
    LiftSystem() {
        super(Aspect.all(Touch.class));
    }

    @Override
    protected void process(Rows bodies) {
        MovingParts parts = MovingParts.of(world);
        long lift = parts.entity("lift");
        for (int i = 0; i < bodies.size(); i++) {
            if (lift != Simulation.NO_ENTITY && get(Touch.GROUND, bodies.get(i)) == lift) {
                parts.forward(lift);
            }
        }
    }
}
