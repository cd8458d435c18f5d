package dev.sidestep.bench.pass;

import static dev.sidestep.bench.pass.Masks.select;
import static dev.sidestep.bench.pass.Masks.whenAbove;
import static dev.sidestep.bench.pass.Masks.whenNotZero;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;

/** The friction of the Doom rules, tuned by hand: masks take the place of branches, so that the JIT vectorises it. */
final class VectorisedFrictionSystem extends SimSystem {
    private static final int PART_BITS = 5;
    private static final int ALL_PARTS = 1 << PART_BITS;
    private static final int PARTS_KEPT_ON_GROUND = 29;

    /** Below 1/16 unit a tick on both axes, a body without input stops. */
    private static final int CREEPING_BITS = Fixed.FRACTION_BITS - 4;

    private int[] forwardInput = {};
    private int[] sideInput = {};
    private int[] z = {};
    private int[] floor = {};
    private int[] velocityX = {};
    private int[] velocityY = {};

    VectorisedFrictionSystem() {
        super(Aspect.all(Slide.class, Movement.class));
    }

    @Override
    protected void findColumns() {
        forwardInput = column(Input.FORWARD);
        sideInput = column(Input.SIDE);
        z = column(Movement.Z);
        floor = column(Movement.FLOOR);
        velocityX = column(Movement.VELOCITY_X);
        velocityY = column(Movement.VELOCITY_Y);
    }

    @Override
    protected void process(Rows rows) {
        for (int run = 0; run < rows.runCount(); run++) {
            sweep(rows.runStart(run), rows.runEnd(run));
        }
    }

    /** Has no branch and stays in 32 bits, so that the JIT vectorises it. */
    private void sweep(int start, int end) {
        for (int row = start; row < end; row++) {
            int alongX = velocityX[row];
            int alongY = velocityY[row];
            int aboveCreeping = (Math.abs(alongX) | Math.abs(alongY)) >> CREEPING_BITS;
            int keptOnGround = whenNotZero(forwardInput[row] | sideInput[row] | aboveCreeping) & PARTS_KEPT_ON_GROUND;
            int kept = select(whenAbove(z[row], floor[row]), ALL_PARTS, keptOnGround);
            velocityX[row] = partsOf(alongX, kept);
            velocityY[row] = partsOf(alongY, kept);
        }
    }

    /** Rounds down. The product is taken in two pieces, so that it fits 32 bits. */
    private static int partsOf(int velocity, int parts) {
        return (velocity >> PART_BITS) * parts + (((velocity & (ALL_PARTS - 1)) * parts) >> PART_BITS);
    }
}
