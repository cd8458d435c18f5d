package dev.sidestep.netcode.transport;

import java.time.Duration;

/**
 * How one direction of a simulated link treats packets. Immutable: start from {@link #PERFECT}, and each {@code with}
 * method returns a checked copy.
 */
public final class LinkConditions {
    /** No bottleneck, delay, jitter, loss or duplication. */
    public static final LinkConditions PERFECT = new LinkConditions(0, 0, 0, 0, Bottleneck.NONE);

    private static final Duration MAX_TIME = Duration.ofMinutes(1);
    private static final int MAX_QUEUE_BYTES = 16 << 20;

    final long delayNs;
    final long jitterNs;
    final double lossPercent;
    final double duplicatePercent;
    final Bottleneck bottleneck;

    private LinkConditions(
            long delayNs, long jitterNs, double lossPercent, double duplicatePercent, Bottleneck bottleneck) {
        this.delayNs = delayNs;
        this.jitterNs = jitterNs;
        this.lossPercent = lossPercent;
        this.duplicatePercent = duplicatePercent;
        this.bottleneck = bottleneck;
    }

    /** Sets the one-way delay, up to a minute. */
    public LinkConditions withDelay(Duration delay) {
        return new LinkConditions(nanos("delay", delay), jitterNs, lossPercent, duplicatePercent, bottleneck);
    }

    /** Sets the one-way delay to half of {@code roundTrip}, which may be up to a minute. */
    public LinkConditions withRoundTrip(Duration roundTrip) {
        return new LinkConditions(
                nanos("round trip", roundTrip) / 2, jitterNs, lossPercent, duplicatePercent, bottleneck);
    }

    /** Varies each delay uniformly by up to this much either way, but never below zero. Packets may overtake. */
    public LinkConditions withJitter(Duration jitter) {
        return new LinkConditions(delayNs, nanos("jitter", jitter), lossPercent, duplicatePercent, bottleneck);
    }

    /** Drops this share of packets, from 0 to 100. */
    public LinkConditions withLossPercent(double percent) {
        return new LinkConditions(delayNs, jitterNs, percent("loss", percent), duplicatePercent, bottleneck);
    }

    /** Delivers this share of the surviving packets twice, from 0 to 100. Each copy has its own delay. */
    public LinkConditions withDuplicatePercent(double percent) {
        return new LinkConditions(delayNs, jitterNs, lossPercent, percent("duplication", percent), bottleneck);
    }

    /**
     * Sends packets through a drop-tail queue and a link of this rate, ahead of the other faults. Each packet also
     * counts 28 bytes of IPv4 and UDP header. An empty queue takes one packet of any size.
     *
     * @param kilobitsPerSecond at least 1, where a kilobit is 1,000 bits
     * @param queueBytes from 0 to 16 MiB, including what is left of the packet being sent
     */
    public LinkConditions withBottleneck(int kilobitsPerSecond, int queueBytes) {
        if (kilobitsPerSecond < 1) {
            throw new IllegalArgumentException("the link rate must be at least 1 kbit/s, not " + kilobitsPerSecond);
        }
        if (queueBytes < 0 || queueBytes > MAX_QUEUE_BYTES) {
            throw new IllegalArgumentException(
                    "the link queue must be from 0 to " + MAX_QUEUE_BYTES + " bytes, not " + queueBytes);
        }
        return new LinkConditions(
                delayNs, jitterNs, lossPercent, duplicatePercent, new Bottleneck(kilobitsPerSecond, queueBytes));
    }

    /** The one-way delay, before jitter. */
    public Duration delay() {
        return Duration.ofNanos(delayNs);
    }

    /** How much each delay varies either way. */
    public Duration jitter() {
        return Duration.ofNanos(jitterNs);
    }

    /** The share of packets that is dropped, from 0 to 100. */
    public double lossPercent() {
        return lossPercent;
    }

    @Override
    public String toString() {
        return "delay " + delayNs / 1e6 + " ms, jitter " + jitterNs / 1e6 + " ms, loss " + lossPercent
                + "%, duplication " + duplicatePercent + "%" + (bottleneck.isNone() ? "" : ", " + bottleneck);
    }

    private static long nanos(String name, Duration time) {
        if (time.isNegative() || time.compareTo(MAX_TIME) > 0) {
            throw new IllegalArgumentException(name + " must be from 0 to " + MAX_TIME.toMillis() + " ms");
        }
        return time.toNanos();
    }

    private static double percent(String name, double percent) {
        if (Double.isNaN(percent) || percent < 0 || percent > 100) {
            throw new IllegalArgumentException(name + " must be from 0 to 100 percent, not " + percent);
        }
        return percent;
    }
}
