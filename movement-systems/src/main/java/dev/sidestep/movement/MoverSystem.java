package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.PrivateFields;

/**
 * A system of either rule set, with the movement columns at hand. For the lone body that a client predicts, looking
 * them up in every tick would cost as much as moving it.
 */
abstract class MoverSystem extends SimSystem {
    int[] forwardInput;
    int[] sideInput;
    int[] jumpInput;
    int[] yawInput;
    int[] pitchInput;
    int[] x;
    int[] y;
    int[] z;
    int[] yaw;
    int[] pitch;
    int[] velocityX;
    int[] velocityY;
    int[] velocityZ;
    int[] floor;
    int[] ceiling;
    int[] radius;
    int[] height;
    int[] solid;
    int[] contacts;
    int[] dodgeState;
    int[] dodgeDirection;
    int[] dodgeTimer;
    int[] dodgeKeys;

    MoverSystem(Aspect.Builder aspect) {
        super(aspect);
    }

    @Initializer
    @Override
    protected final void findColumns() {
        forwardInput = column(Input.FORWARD);
        sideInput = column(Input.SIDE);
        jumpInput = column(Input.JUMP);
        yawInput = column(Input.YAW);
        pitchInput = column(Input.PITCH);
        x = column(Movement.X);
        y = column(Movement.Y);
        z = column(Movement.Z);
        yaw = column(Movement.YAW);
        pitch = column(Movement.PITCH);
        velocityX = column(Movement.VELOCITY_X);
        velocityY = column(Movement.VELOCITY_Y);
        velocityZ = column(Movement.VELOCITY_Z);
        floor = column(Movement.FLOOR);
        ceiling = column(Movement.CEILING);
        radius = column(Body.RADIUS);
        height = column(Body.HEIGHT);
        solid = column(Body.SOLID);
        contacts = column(PrivateFields.SLIDE_CONTACTS);
        dodgeState = column(Dodge.STATE);
        dodgeDirection = column(PrivateFields.DODGE_DIRECTION);
        dodgeTimer = column(PrivateFields.DODGE_TIMER);
        dodgeKeys = column(PrivateFields.DODGE_KEYS);
    }

    final boolean isGrounded(int row) {
        return Movement.isGrounded(z[row], floor[row], velocityZ[row]);
    }
}
