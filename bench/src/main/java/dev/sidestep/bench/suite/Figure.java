package dev.sidestep.bench.suite;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Repeated measurements of one thing: their median, and the range that they fell in. */
record Figure(double median, double low, double high) {
    static Figure of(double... samples) {
        double[] sorted = Arrays.stream(samples).sorted().toArray();
        double median = (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
        return new Figure(median, sorted[0], sorted[sorted.length - 1]);
    }

    static <T> Figure of(List<T> runs, ToDoubleFunction<T> measure) {
        return of(runs.stream().mapToDouble(measure).toArray());
    }

    /** The ratio of the medians, within the widest range that the measurements allow. */
    Figure over(Figure other) {
        return new Figure(median / other.median, low / other.high, high / other.low);
    }

    Figure times(double factor) {
        return new Figure(median * factor, low * factor, high * factor);
    }
}
