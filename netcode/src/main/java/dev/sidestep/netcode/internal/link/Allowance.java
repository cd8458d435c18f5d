package dev.sidestep.netcode.internal.link;

/** A token bucket that may go into debt, so that whatever is under way is finished and then paid for. */
final class Allowance {
    private final double bytesPerNs;
    private final double burstBytes;
    private double balanceBytes;
    private long refilledNs;
    private boolean started;

    Allowance(int bytesPerSecond, int burstBytes) {
        bytesPerNs = bytesPerSecond / 1e9;
        this.burstBytes = burstBytes;
        balanceBytes = burstBytes;
    }

    boolean isAvailable(long nowNs) {
        if (started) {
            balanceBytes = Math.min(burstBytes, balanceBytes + Math.max(0, nowNs - refilledNs) * bytesPerNs);
        }
        started = true;
        refilledNs = nowNs;
        return balanceBytes > 0;
    }

    void spend(int bytes) {
        balanceBytes -= Math.max(bytes, MessageLimits.MIN_COST_BYTES);
    }
}
