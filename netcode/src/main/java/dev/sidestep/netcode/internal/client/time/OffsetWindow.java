package dev.sidestep.netcode.internal.client.time;

import java.util.Arrays;

/**
 * The latest measurements of the offset between two clocks, each with the delay of one packet in it. Quantiles of a
 * window ignore a stray packet, and forget a bad spell completely once it has passed, as an average never does.
 */
final class OffsetWindow {
    // It spans this long where that is a useful number of measurements, of which each snapshot gives one.
    private static final double SPAN_SECONDS = 1.6;
    private static final int MIN_CAPACITY = 10;
    private static final int MAX_CAPACITY = 48;

    /** This many measurements in a row far to one side mean that a clock has jumped, and the older ones are void. */
    private static final int JUMP_EVIDENCE = 3;

    private final double jumpTicks;
    private final double[] byAge;
    private final double[] sorted;
    private int size;
    private int outliers;

    OffsetWindow(double snapshotRateHz, double jumpTicks) {
        this.jumpTicks = jumpTicks;
        byAge = new double[(int) Math.max(MIN_CAPACITY, Math.min(MAX_CAPACITY, SPAN_SECONDS * snapshotRateHz))];
        sorted = new double[byAge.length];
    }

    void add(double offsetTicks) {
        double deviation = size == 0 ? 0 : offsetTicks - median();
        int side = Math.abs(deviation) > jumpTicks ? (int) Math.signum(deviation) : 0;
        outliers = side * outliers > 0 ? outliers + side : side;
        if (Math.abs(outliers) == JUMP_EVIDENCE) {
            outliers = 0;
            size = 0;
        }
        if (size == byAge.length) {
            int oldest = Arrays.binarySearch(sorted, byAge[--size]);
            System.arraycopy(sorted, oldest + 1, sorted, oldest, size - oldest);
        }
        System.arraycopy(byAge, 0, byAge, 1, size);
        byAge[0] = offsetTicks;
        int place = size++;
        for (; place > 0 && Double.compare(sorted[place - 1], offsetTicks) > 0; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = offsetTicks;
    }

    int size() {
        return size;
    }

    double median() {
        return sorted[size / 2];
    }

    /** The offset that nine in ten measurements stay within. */
    double slow() {
        return sorted[size - 1 - size / 10];
    }

    /** The width of the middle eight tenths, held to what jitter can be as opposed to a jump. */
    double spread() {
        return size == 0 ? 0 : Math.min(jumpTicks, slow() - sorted[size / 10]);
    }
}
