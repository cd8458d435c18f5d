package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.space.BodyGrid;
import dev.sidestep.movement.internal.space.Cylinder;

/** Last in a Doom tick: a body that is off its floor steps up to it at once, or falls toward it. */
final class DoomFallSystem extends SimSystem {
    private static final int GRAVITY = Fixed.ONE;

    private final Cylinder body = new Cylinder();
    private BodyGrid bodies;

    DoomFallSystem() {
        super(Aspect.all(Slide.class, Movement.class, Body.class));
    }

    @Initializer
    @Override
    protected void initialize() {
        bodies = world.getSystem(Bodies.class).grid();
    }

    @Override
    protected void process(Rows rows) {
        int[] z = column(Movement.Z);
        int[] velocityZ = column(Movement.VELOCITY_Z);
        int[] floor = column(Movement.FLOOR);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (z[row] != floor[row] || velocityZ[row] != 0) {
                fall(row, z[row], velocityZ[row], floor[row]);
            }
        }
    }

    private void fall(int row, int startZ, int startVelocity, int floor) {
        int z = startZ + startVelocity;
        int velocity;
        if (z > floor) {
            velocity = startVelocity == 0 ? -2 * GRAVITY : startVelocity - GRAVITY;
        } else {
            z = floor;
            velocity = Math.max(0, startVelocity);
            if (startVelocity < 0) {
                emit(MovementEvents.LANDED, row).set(MovementEvents.FALL_SPEED, -startVelocity);
            }
        }
        int height = get(Body.HEIGHT, row);
        int ceiling = get(Movement.CEILING, row);
        if (z + height > ceiling) {
            z = ceiling - height;
            velocity = Math.min(0, velocity);
        }
        set(Movement.Z, row, z);
        set(Movement.VELOCITY_Z, row, velocity);
        if (get(Body.SOLID, row) != 0) {
            body.set(entity(row), get(Movement.X, row), get(Movement.Y, row), z, get(Body.RADIUS, row), height);
            bodies.put(row, body);
        }
    }
}
