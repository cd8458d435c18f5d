package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/**
 * A system of the Doom rules, with its columns at hand. For the lone body that a client predicts, looking them up in
 * every tick would cost as much as moving it.
 */
abstract class DoomSystem extends SimSystem {
    private static final int[] NONE = {};

    int[] forwardInput = NONE;
    int[] sideInput = NONE;
    int[] x = NONE;
    int[] y = NONE;
    int[] z = NONE;
    int[] yaw = NONE;
    int[] velocityX = NONE;
    int[] velocityY = NONE;
    int[] velocityZ = NONE;
    int[] floor = NONE;
    int[] ceiling = NONE;
    int[] radius = NONE;
    int[] height = NONE;
    int[] solid = NONE;
    int[] contacts = NONE;

    DoomSystem(Aspect.Builder aspect) {
        super(aspect);
    }

    /** Advances the body in one row. */
    abstract void advance(int row);

    @Override
    protected final void process(Rows rows) {
        // Columns are replaced only when the world grows, and then all together.
        if (x.length != rowCapacity()) {
            forwardInput = column(Input.FORWARD);
            sideInput = column(Input.SIDE);
            x = column(Movement.X);
            y = column(Movement.Y);
            z = column(Movement.Z);
            yaw = column(Movement.YAW);
            velocityX = column(Movement.VELOCITY_X);
            velocityY = column(Movement.VELOCITY_Y);
            velocityZ = column(Movement.VELOCITY_Z);
            floor = column(Movement.FLOOR);
            ceiling = column(Movement.CEILING);
            radius = column(Body.RADIUS);
            height = column(Body.HEIGHT);
            solid = column(Body.SOLID);
            contacts = column(Slide.CONTACTS);
        }
        for (int i = 0; i < rows.size(); i++) {
            advance(rows.get(i));
        }
    }
}
