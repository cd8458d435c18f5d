package dev.sidestep.netcode.internal.support;

/**
 * A rate limit, kept as the time at which the bucket will be full again. It may go into debt, so that whatever is under way
 * is finished and then paid for.
 */
public final class TokenBucket {
    private final long nanosPerToken;
    private final int burst;
    private boolean used;
    private long fullAtNs;

    public TokenBucket(int tokensPerSecond, int burst) {
        this.nanosPerToken = 1_000_000_000L / tokensPerSecond;
        this.burst = burst;
    }

    public boolean isUsed() {
        return used;
    }

    /** Whether one token can be taken and still leave {@code reserve} in the bucket. */
    public boolean allows(int reserve, long nowNs) {
        return !used || fullAtNs - nowNs <= (burst - reserve - 1) * nanosPerToken;
    }

    public void take(int tokens, long nowNs) {
        fullAtNs = (used && fullAtNs - nowNs > 0 ? fullAtNs : nowNs) + tokens * nanosPerToken;
        used = true;
    }
}
