package dev.sidestep.netcode.internal.session;

/** A token bucket, kept as the time at which it will be full again. */
final class RateLimit {
    private final long costNs;
    private final int burst;
    private boolean used;
    private long fullAtNs;

    RateLimit(int perSecond, int burst) {
        this.costNs = 1_000_000_000L / perSecond;
        this.burst = burst;
    }

    /** Whether one can be taken and still leave {@code reserve} in the bucket. */
    boolean allows(int reserve, long nowNs) {
        return !used || fullAtNs - nowNs <= (burst - reserve - 1) * costNs;
    }

    void take(long nowNs) {
        fullAtNs = (used && fullAtNs - nowNs > 0 ? fullAtNs : nowNs) + costNs;
        used = true;
    }
}
