package dev.sidestep.movement;

import static dev.sidestep.movement.Masks.select;
import static dev.sidestep.movement.Masks.whenAtMost;
import static dev.sidestep.movement.Masks.whenZero;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/** Fourth in a Doom tick: a body on the ground slows down, judged by its new floor and its old height. */
final class DoomFrictionSystem extends MoverSystem {
    private static final int PART_BITS = 5;
    private static final int ALL_PARTS = 1 << PART_BITS;
    private static final int PARTS_KEPT_ON_GROUND = 29;

    /** Below 1/16 unit a tick on both axes, a body without input stops. */
    private static final int CREEPING_BITS = Fixed.FRACTION_BITS - 4;

    /** By row, how many 32nds of its speed a body keeps in this tick. */
    private int[] partsKept = {};

    DoomFrictionSystem() {
        super(Aspect.all(Slide.class, Movement.class));
    }

    /** In several sweeps, because the JIT vectorises only short loops. */
    @Override
    protected void process(Rows rows) {
        if (partsKept.length < x.length) {
            partsKept = new int[x.length];
        }
        for (int run = 0; run < rows.runCount(); run++) {
            int start = rows.runStart(run);
            int end = rows.runEnd(run);
            stopCreepers(start, end);
            spareAirborne(start, end);
            slow(velocityX, start, end);
            slow(velocityY, start, end);
        }
    }

    private void stopCreepers(int start, int end) {
        for (int row = start; row < end; row++) {
            int aboveCreeping = (Math.abs(velocityX[row]) | Math.abs(velocityY[row])) >> CREEPING_BITS;
            partsKept[row] = ~whenZero(forwardInput[row] | sideInput[row] | aboveCreeping) & PARTS_KEPT_ON_GROUND;
        }
    }

    private void spareAirborne(int start, int end) {
        for (int row = start; row < end; row++) {
            partsKept[row] = select(whenAtMost(z[row], floor[row]), partsKept[row], ALL_PARTS);
        }
    }

    /** Rounds down. The product is taken in two pieces, so that it fits 32 bits. */
    private void slow(int[] velocity, int start, int end) {
        for (int row = start; row < end; row++) {
            int remainder = velocity[row] & (ALL_PARTS - 1);
            velocity[row] = (velocity[row] >> PART_BITS) * partsKept[row] + ((remainder * partsKept[row]) >> PART_BITS);
        }
    }
}
