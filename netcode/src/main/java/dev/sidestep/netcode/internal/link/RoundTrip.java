package dev.sidestep.netcode.internal.link;

/** The time from sending a packet to its acknowledgement, which includes the other side's wait for a packet to answer in. */
final class RoundTrip {
    private static final double GAIN = 1.0 / 8;
    private static final double JITTER_GAIN = 1.0 / 16;
    private static final double UNMEASURED_NS = 250e6;
    private static final double TIMEOUT_MARGIN_NS = 50e6;
    private static final double REORDER_MARGIN_NS = 5e6;

    /** A stall inflates the measurements, and with nothing else to send, only a repeat can measure anew. */
    private static final double USUAL_MAX_TIMEOUT_NS = 1e9;

    /** One change between two samples counts as no more jitter than this, so that a stall is not taken for it. */
    private static final double MAX_JITTER_STEP_NS = 100e6;

    double smoothedNs = UNMEASURED_NS;

    /** The mean change from one sample to the next, as in RFC 3550. A queue that fills slowly hardly moves it. */
    double jitterNs;

    private double deviationNs;
    private double latestNs;
    private double shortestNs;
    private boolean measured;

    void add(long sampleNs) {
        if (measured) {
            deviationNs += GAIN * (Math.abs(sampleNs - smoothedNs) - deviationNs);
            smoothedNs += GAIN * (sampleNs - smoothedNs);
            jitterNs += JITTER_GAIN * (Math.min(MAX_JITTER_STEP_NS, Math.abs(sampleNs - latestNs)) - jitterNs);
            shortestNs = Math.min(shortestNs, (double) sampleNs);
        } else {
            smoothedNs = (double) sampleNs;
            shortestNs = smoothedNs;
            measured = true;
        }
        latestNs = (double) sampleNs;
    }

    boolean isMeasured() {
        return measured;
    }

    long retransmissionTimeoutNs() {
        double limitNs = Math.max(USUAL_MAX_TIMEOUT_NS, 2 * shortestNs);
        return (long) Math.min(limitNs, smoothedNs + 4 * deviationNs + TIMEOUT_MARGIN_NS);
    }

    /** The age at which a packet that a later one has overtaken counts as lost. */
    long reorderTimeoutNs() {
        return (long) (Math.max(smoothedNs, latestNs) + 3 * jitterNs + REORDER_MARGIN_NS);
    }
}
