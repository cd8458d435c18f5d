package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;

/** Second: turns two presses of one key into a dodge, and counts down the tap's window and the landing's block. */
final class DodgeSystem extends TunedSystem {
    /** From the facing to each of the directions of {@link Dodge}. */
    private static final int[] TURNS = {0, Angle.HALF, Angle.QUARTER, -Angle.QUARTER};

    DodgeSystem(ArenaSettings settings) {
        super(Aspect.all(Input.class, Movement.class, Dodge.class), settings);
    }

    @Override
    protected void process(Rows rows) {
        int[] forward = column(Input.FORWARD);
        int[] side = column(Input.SIDE);
        int[] state = column(Dodge.STATE);
        int[] direction = column(Dodge.DIRECTION);
        int[] timer = column(Dodge.TIMER);
        int[] keys = column(Dodge.KEYS);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            int down = keysOf(forward[row], Dodge.FORWARD, Dodge.BACK) | keysOf(side[row], Dodge.RIGHT, Dodge.LEFT);
            int pressed = down & ~keys[row];
            keys[row] = down;

            if (pressed != 0 && (state[row] == Dodge.NONE || state[row] == Dodge.ARMED)) {
                int key = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(pressed);
                if (state[row] == Dodge.NONE || direction[row] != key) {
                    state[row] = Dodge.ARMED;
                    direction[row] = key;
                    timer[row] = tuning.dodgeWindowTicks;
                } else if (isGrounded(row)) {
                    state[row] = Dodge.ACTIVE;
                    launch(row, key);
                }
            }

            boolean counting = state[row] == Dodge.ARMED || state[row] == Dodge.DONE;
            if (counting && --timer[row] < (state[row] == Dodge.ARMED ? 0 : -tuning.dodgeBlockTicks)) {
                state[row] = Dodge.NONE;
            }
            if (state[row] == Dodge.NONE) {
                timer[row] = tuning.dodgeWindowTicks;
            }
        }
    }

    private static int keysOf(int axis, int positiveKey, int negativeKey) {
        return (axis > 0 ? 1 << positiveKey : 0) | (axis < 0 ? 1 << negativeKey : 0);
    }

    private boolean isGrounded(int row) {
        return Movement.isGrounded(get(Movement.Z, row), get(Movement.FLOOR, row), get(Movement.VELOCITY_Z, row));
    }

    /** Replaces the velocity along the dodge, and keeps the velocity across it. */
    private void launch(int row, int key) {
        int heading = get(Movement.YAW, row) + TURNS[key];
        int cos = Angle.cos(heading);
        int sin = Angle.sin(heading);
        int across = Fixed.mul(get(Movement.VELOCITY_Y, row), cos) - Fixed.mul(get(Movement.VELOCITY_X, row), sin);
        set(Movement.VELOCITY_X, row, Fixed.mul(tuning.dodgeSpeed, cos) - Fixed.mul(across, sin));
        set(Movement.VELOCITY_Y, row, Fixed.mul(tuning.dodgeSpeed, sin) + Fixed.mul(across, cos));
        set(Movement.VELOCITY_Z, row, tuning.dodgeLift);
        emit(MovementEvents.DODGED, row).set(MovementEvents.DIRECTION, key);
    }
}
