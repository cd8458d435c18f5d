package dev.sidestep.movement.internal.system;

import com.artemis.Aspect;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.placement.Placer;
import dev.sidestep.movement.internal.spatial.BodyGrid;

/**
 * A system of either rule set, with the movement columns at hand. For the lone body that a client predicts, looking
 * them up in every tick would cost as much as moving it.
 */
public abstract class MoverSystem extends AttachmentAwareSystem {
    /**
     * No level has this ceiling, so it marks a body that is attached, or has been detached and not yet set down. Being in a
     * field, the mark is sent and rolled back with the rest.
     */
    private static final int NO_CEILING = Integer.MAX_VALUE;

    private static final int NO_FLOOR = Integer.MIN_VALUE;

    protected int[] forwardInput;
    protected int[] sideInput;
    protected int[] jumpInput;
    protected int[] yawInput;
    protected int[] pitchInput;
    protected int[] x;
    protected int[] y;
    protected int[] z;
    protected int[] yaw;
    protected int[] pitch;
    protected int[] velocityX;
    protected int[] velocityY;
    protected int[] velocityZ;
    protected int[] floor;
    protected int[] ceiling;
    protected int[] radius;
    protected int[] height;
    protected int[] solid;
    protected int[] contacts;
    protected int[] dodgeState;
    protected int[] dodgeDirection;
    protected int[] dodgeTimer;
    protected int[] dodgeKeys;

    protected MoverSystem(Aspect.Builder aspect) {
        super(aspect);
    }

    @Initializer
    @Override
    protected final void findColumns() {
        super.findColumns();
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

    protected final boolean isGrounded(int row) {
        return Movement.isGrounded(z[row], floor[row], velocityZ[row]);
    }

    /** Takes the place of an attached body's move. */
    protected final void holdAttached(int row) {
        velocityX[row] = 0;
        velocityY[row] = 0;
        velocityZ[row] = 0;
        contacts[row] = 0;
        floor[row] = NO_FLOOR;
        ceiling[row] = NO_CEILING;
    }

    protected final boolean wasAttached(int row) {
        return gameHasAttachments() && ceiling[row] == NO_CEILING;
    }

    /** Puts a body that has been detached where it fits. The cylinder and the opening are scratch. */
    protected final void setDown(int row, Placer placer, Cylinder body, Opening opening) {
        readBody(row, body);
        placer.place(body, opening);
        x[row] = body.x;
        y[row] = body.y;
        z[row] = body.z;
        floor[row] = opening.floor;
        ceiling[row] = opening.ceiling;
        if (solid[row] != 0) {
            bodyGrid().put(row, body);
        }
    }

    protected final void readBody(int row, Cylinder body) {
        body.set(entity(row), x[row], y[row], z[row], radius[row], height[row]);
    }

    /** The index of solid bodies that are not attached. A system that moves one must put it there again. */
    protected final BodyGrid bodyGrid() {
        return world.getSystem(BodyIndexSystem.class).grid();
    }

    protected final void emitCrossing(int row, int line, boolean fromBack) {
        emit(MovementEvents.LINE_CROSSED, row).set(MovementEvents.LINE, line).set(MovementEvents.FROM_BACK, fromBack);
    }
}
