package dev.sidestep.bench.pass;

import static dev.sidestep.bench.pass.Masks.select;
import static dev.sidestep.bench.pass.Masks.whenAbove;
import static dev.sidestep.bench.pass.Masks.whenNotZero;

import java.util.Arrays;

/** No ECS at all: the limit. Like those of SidestepPass, its loops have no branch, so that the JIT vectorises them. */
final class ArraysPass implements Pass {
    private final int entities;
    private final int[] x;
    private final int[] y;
    private final int[] velocityX;
    private final int[] velocityY;
    private final int[] z;
    private final int[] floor;
    private final int[] forward;
    private final int[] side;

    ArraysPass(int entities) {
        this.entities = entities;
        // With its header each array fills whole cache lines, as the engine's columns do, so that all are aligned
        // alike.
        int length = ((entities + 3) | 15) - 3;
        x = new int[length];
        y = new int[length];
        velocityX = new int[length];
        velocityY = new int[length];
        z = new int[length];
        floor = new int[length];
        forward = new int[length];
        side = new int[length];
        Arrays.fill(forward, RUNNING);
        Arrays.setAll(velocityX, Pass::startVelocityX);
        Arrays.setAll(velocityY, Pass::startVelocityY);
    }

    @Override
    public void run() {
        drift(x, velocityX, 0, entities);
        drift(y, velocityY, 0, entities);
        slow();
    }

    static void drift(int[] position, int[] velocity, int start, int end) {
        for (int i = start; i < end; i++) {
            position[i] += velocity[i];
            velocity[i] += PUSH;
        }
    }

    private void slow() {
        for (int i = 0; i < entities; i++) {
            int alongX = velocityX[i];
            int alongY = velocityY[i];
            int moving = whenNotZero(forward[i] | side[i] | ((Math.abs(alongX) | Math.abs(alongY)) >> 12));
            int kept = select(whenAbove(z[i], floor[i]), 32, moving & 29);
            velocityX[i] = (alongX >> 5) * kept + (((alongX & 31) * kept) >> 5);
            velocityY[i] = (alongY >> 5) * kept + (((alongY & 31) * kept) >> 5);
        }
    }

    @Override
    public long checksum() {
        long sum = 0;
        for (int i = 0; i < entities; i++) {
            sum += Pass.weigh(x[i], y[i], velocityX[i], velocityY[i]);
        }
        return sum;
    }
}
