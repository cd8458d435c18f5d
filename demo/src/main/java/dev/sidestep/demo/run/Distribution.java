package dev.sidestep.demo.run;

import java.util.function.DoubleConsumer;
import org.HdrHistogram.Histogram;

/** Percentiles of any number of samples, to three digits or a thousandth, in fixed memory. */
final class Distribution implements DoubleConsumer {
    private static final double STEPS_PER_UNIT = 1000;
    /** A larger sample counts as this many steps. */
    private static final long MAX_STEPS = 1L << 40;

    private final Histogram histogram = new Histogram(MAX_STEPS, 3);

    @Override
    public void accept(double sample) {
        histogram.recordValue(Math.min(MAX_STEPS, Math.round(sample * STEPS_PER_UNIT)));
    }

    /** 0 if there is no sample. */
    double percentile(double percent) {
        return histogram.getValueAtPercentile(percent) / STEPS_PER_UNIT;
    }

    boolean hasSamples() {
        return histogram.getTotalCount() > 0;
    }

    void clear() {
        histogram.reset();
    }
}
