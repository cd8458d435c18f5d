package dev.sidestep.bench.suite;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/** Repeated measurements of one thing, one for each round: their median, and the range of their middle four fifths. */
final class Figure {
    private final double[] samples;

    private Figure(double[] samples) {
        this.samples = samples;
    }

    static Figure of(double... samples) {
        return new Figure(samples.clone());
    }

    static <T> Figure of(List<T> rounds, ToDoubleFunction<T> measure) {
        return new Figure(rounds.stream().mapToDouble(measure).toArray());
    }

    double median() {
        return (sorted(samples.length / 2) + sorted((samples.length - 1) / 2)) / 2;
    }

    double low() {
        return sorted(samples.length / 10);
    }

    double high() {
        return sorted(samples.length - 1 - samples.length / 10);
    }

    double sum() {
        return Arrays.stream(samples).sum();
    }

    private double sorted(int rank) {
        return Arrays.stream(samples).sorted().toArray()[rank];
    }

    /** The ratio round by round, so that a noisy spell falls on both sides. */
    Figure over(Figure other) {
        return with(other, (ours, theirs) -> ours / theirs);
    }

    Figure times(double factor) {
        return with(of(factor), (sample, by) -> sample * by);
    }

    /** Combines the samples of the same round. The figure with fewer starts again at its first. */
    Figure with(Figure other, DoubleBinaryOperator operation) {
        double[] results = new double[Math.max(samples.length, other.samples.length)];
        Arrays.setAll(
                results,
                i -> operation.applyAsDouble(samples[i % samples.length], other.samples[i % other.samples.length]));
        return new Figure(results);
    }
}
