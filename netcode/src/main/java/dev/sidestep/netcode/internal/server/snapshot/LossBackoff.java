package dev.sidestep.netcode.internal.server.snapshot;

/** Halves a client's snapshot rate while it loses many packets, in case they are what fills its link. */
final class LossBackoff {
    private static final double BACK_OFF_ABOVE_LOSS = 0.20;
    private static final double RECOVER_BELOW_LOSS = 0.10;

    /** Longer than the measure takes to forget an outage of a second or two, which is over by then. */
    private static final long SUSTAINED_NS = 4_000_000_000L;

    private boolean halved;
    private boolean lossy;
    private long lossySinceNs;
    private boolean skipNext;

    boolean isHalved() {
        return halved;
    }

    /** Called once a snapshot. */
    boolean shouldSend(double loss, long nowNs) {
        if (loss > BACK_OFF_ABOVE_LOSS && !lossy) {
            lossySinceNs = nowNs;
        }
        lossy = loss > BACK_OFF_ABOVE_LOSS;
        halved = halved ? loss >= RECOVER_BELOW_LOSS : lossy && nowNs - lossySinceNs >= SUSTAINED_NS;
        boolean send = !skipNext;
        skipNext = halved && send;
        return send;
    }
}
