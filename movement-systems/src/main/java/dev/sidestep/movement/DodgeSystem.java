package dev.sidestep.movement;

import static dev.sidestep.movement.internal.space.Masks.select;
import static dev.sidestep.movement.internal.space.Masks.whenEqual;
import static dev.sidestep.movement.internal.space.Masks.whenNegative;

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
        for (int run = 0; run < rows.runCount(); run++) {
            readKeys(rows.runStart(run), rows.runEnd(run));
            countDown(rows.runStart(run), rows.runEnd(run));
        }
    }

    private void readKeys(int start, int end) {
        for (int row = start; row < end; row++) {
            int down = keysOf(forwardInput[row], Dodge.FORWARD, Dodge.BACK)
                    | keysOf(sideInput[row], Dodge.RIGHT, Dodge.LEFT);
            int pressed = down & ~dodgeKeys[row];
            dodgeKeys[row] = down;
            if (pressed != 0) {
                press(row, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(pressed));
            }
        }
    }

    private static int keysOf(int axis, int positiveKey, int negativeKey) {
        return (whenNegative(-axis) & (1 << positiveKey)) | (whenNegative(axis) & (1 << negativeKey));
    }

    private void press(int row, int key) {
        boolean armed = dodgeState[row] == Dodge.ARMED;
        if (dodgeState[row] == Dodge.READY || (armed && dodgeDirection[row] != key)) {
            dodgeState[row] = Dodge.ARMED;
            dodgeDirection[row] = key;
            dodgeTimer[row] = tuning.dodgeWindowTicks;
        } else if (armed && isGrounded(row)) {
            dodgeState[row] = Dodge.ACTIVE;
            launch(row, key);
        }
    }

    /** The window ends below zero, and the block below minus its length. */
    private void countDown(int start, int end) {
        for (int row = start; row < end; row++) {
            int blocked = whenEqual(dodgeState[row], Dodge.DONE);
            int counting = whenEqual(dodgeState[row], Dodge.ARMED) | blocked;
            int timer = dodgeTimer[row] - (counting & 1);
            int ended = counting & whenNegative(timer + (blocked & tuning.dodgeBlockTicks));
            int state = select(ended, Dodge.READY, dodgeState[row]);
            dodgeState[row] = state;
            dodgeTimer[row] = select(whenEqual(state, Dodge.READY), tuning.dodgeWindowTicks, timer);
        }
    }

    /** Replaces the velocity along the dodge, and keeps the velocity across it. */
    private void launch(int row, int key) {
        int heading = yaw[row] + TURNS[key];
        int cos = Angle.cos(heading);
        int sin = Angle.sin(heading);
        int across = Fixed.mul(velocityY[row], cos) - Fixed.mul(velocityX[row], sin);
        velocityX[row] = Fixed.mul(tuning.dodgeSpeed, cos) - Fixed.mul(across, sin);
        velocityY[row] = Fixed.mul(tuning.dodgeSpeed, sin) + Fixed.mul(across, cos);
        velocityZ[row] = tuning.dodgeLift;
        emit(MovementEvents.DODGED, row).set(MovementEvents.DIRECTION, key);
    }
}
