package dev.sidestep.bench.pass;

import java.util.Arrays;

/** No ECS at all: the limit. */
final class ArraysPass implements Pass {
    private final int[] x;
    private final int[] y;
    private final int[] velocityX;
    private final int[] velocityY;

    ArraysPass(int entities) {
        x = new int[entities];
        y = new int[entities];
        velocityX = new int[entities];
        velocityY = new int[entities];
        Arrays.setAll(velocityX, Pass::startVelocityX);
        Arrays.setAll(velocityY, Pass::startVelocityY);
    }

    @Override
    public void run() {
        sweep(x, velocityX, 0, x.length);
        sweep(y, velocityY, 0, y.length);
    }

    static void sweep(int[] position, int[] velocity, int start, int end) {
        for (int i = start; i < end; i++) {
            position[i] += velocity[i];
            velocity[i] = Pass.slowed(velocity[i]);
        }
    }

    @Override
    public long checksum() {
        long sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += Pass.weigh(x[i], y[i], velocityX[i], velocityY[i]);
        }
        return sum;
    }
}
