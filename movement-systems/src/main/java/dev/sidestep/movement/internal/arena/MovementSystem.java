package dev.sidestep.movement.internal.arena;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Agility;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.internal.controller.Velocity;
import dev.sidestep.movement.internal.geometry.Direction;

/** Jumping, then running and braking on the ground, or steering in the air. Only velocities change. */
final class MovementSystem extends ArenaSystem {
    private static final int EIGHTH = Angle.QUARTER / 2;

    /** Eighths of a turn from the facing to where the keys point: back, neither or forward, then left, neither or right. */
    private static final int[][] KEY_EIGHTHS = {{3, 4, -3}, {2, 0, -2}, {1, 0, -1}};

    private final Velocity velocity = new Velocity();
    private final Direction stick = new Direction();

    MovementSystem(ArenaSettings settings) {
        super(Aspect.all(Input.class, Movement.class), settings);
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (isAttached(row)) {
                continue;
            }
            boolean grounded = isGrounded(row);
            int jumpSpeed = jumpInput[row] != 0 && grounded ? scaled(tuning.jumpSpeed, Agility.JUMP, row) : 0;
            if (jumpSpeed > 0) {
                velocityZ[row] = jumpSpeed;
                grounded = false;
                emit(MovementEvents.JUMPED, row);
            }
            velocity.set(velocityX[row], velocityY[row]);
            velocity.limit(Velocity.MAX_SPEED);
            boolean isSteered = forwardInput[row] != 0 || sideInput[row] != 0;
            if (isSteered && tuning.analogueRange == 0) {
                followKeys(row, grounded);
            } else if (isSteered) {
                followStick(row, grounded);
            } else if (grounded) {
                brake(row);
            }
            velocityX[row] = velocity.x;
            velocityY[row] = velocity.y;
        }
    }

    private void followKeys(int row, boolean grounded) {
        int heading = yaw[row]
                + EIGHTH * KEY_EIGHTHS[Integer.signum(forwardInput[row]) + 1][Integer.signum(sideInput[row]) + 1];
        accelerate(row, Angle.cos(heading), Angle.sin(heading), Fixed.ONE, grounded);
    }

    private void followStick(int row, boolean grounded) {
        int forward = forwardInput[row] * Fixed.ONE;
        int side = sideInput[row] * Fixed.ONE;
        int cos = Angle.cos(yaw[row]);
        int sin = Angle.sin(yaw[row]);
        stick.of(
                Fixed.mul(forward, cos) + (long) Fixed.mul(side, sin),
                Fixed.mul(forward, sin) - (long) Fixed.mul(side, cos));
        int tilt =
                (int) Direction.scale(Fixed.ONE, Direction.fraction(Fixed.length(forward, side), tuning.analogueRange));
        accelerate(
                row,
                (int) Direction.scale(Fixed.ONE, stick.x),
                (int) Direction.scale(Fixed.ONE, stick.y),
                tilt,
                grounded);
    }

    /**
     * On the ground, friction only steers, so running straight loses nothing. In the air, input adds no top speed.
     *
     * @param tilt the share of the full speed that is wanted
     */
    private void accelerate(int row, int cos, int sin, int tilt, boolean grounded) {
        int speed = velocity.speed();
        int topSpeed = scaled(tuning.groundSpeed, Agility.SPEED, row);
        int wantedSpeed = Fixed.mul(topSpeed, tilt);
        if (grounded) {
            velocity.scale(Fixed.ONE - tuning.steering);
            velocity.add(
                    Fixed.mul(speed, tuning.steering) + scaled(tuning.acceleration, Agility.ACCELERATION, row),
                    cos,
                    sin);
            // A stick that is eased back brakes the body down to its new speed.
            velocity.limit(Math.max(wantedSpeed, Math.min(topSpeed, Fixed.mul(speed, tuning.braking))));
        } else {
            velocity.add(Fixed.mul(scaled(tuning.airAcceleration, Agility.ACCELERATION, row), tilt), cos, sin);
            velocity.limit(Math.max(wantedSpeed, speed));
        }
    }

    private void brake(int row) {
        velocity.scale(tuning.braking);
        velocity.limit(velocity.speed() < tuning.stopSpeed ? 0 : scaled(tuning.groundSpeed, Agility.SPEED, row));
    }
}
