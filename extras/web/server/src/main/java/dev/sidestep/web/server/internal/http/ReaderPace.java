package dev.sidestep.web.server.internal.http;

/**
 * Tells whether a WebSocket's reader keeps up, by pings among the packets. A reader answers a ping only when it has read
 * all before it, so a late answer shows a queue wherever that is: in this kernel, in a proxy or on the way.
 */
final class ReaderPace {
    static final long PING_INTERVAL_NS = 100_000_000L;

    /** How much later than its best an answer may be before packets are dropped. */
    static final long MAX_QUEUE_NS = 250_000_000L;

    private static final long SLOWEST_ROUND_TRIP_NS = 1_000_000_000L;

    private long bestRoundTripNs = SLOWEST_ROUND_TRIP_NS;
    private long pingedAtNs;
    private boolean isAwaitingPong;

    ReaderPace(long nowNs) {
        pingedAtNs = nowNs - PING_INTERVAL_NS;
    }

    boolean isBehind(long nowNs) {
        return isAwaitingPong && nowNs - pingedAtNs > bestRoundTripNs + MAX_QUEUE_NS;
    }

    /** Whether to send a ping now, which then counts as sent. */
    boolean takePing(long nowNs) {
        boolean isDue = !isAwaitingPong && nowNs - pingedAtNs >= PING_INTERVAL_NS;
        if (isDue) {
            isAwaitingPong = true;
            pingedAtNs = nowNs;
        }
        return isDue;
    }

    void ponged(long nowNs) {
        if (isAwaitingPong) {
            isAwaitingPong = false;
            bestRoundTripNs = Math.min(bestRoundTripNs, nowNs - pingedAtNs);
        }
    }
}
