package dev.sidestep.netcode.internal.link;

/**
 * Learns how many bytes the path holds in flight without a long queue. It follows FAST TCP (Wei, Jin, Low and Hegde, 2006):
 * once a round trip, the window is scaled by the wanted round trip over the measured one. As in LEDBAT (RFC 6817), what is
 * wanted is the path's base delay plus a fixed queueing delay.
 *
 * <p>Loss shrinks the window too, for a bottleneck whose queue is too short to show as delay. But radio links lose packets
 * at any rate, so only loss well above what the path shows under light load counts.
 */
final class CongestionWindow {
    private static final double INITIAL_BYTES = 8000;
    private static final double MIN_BYTES = 1500;

    /** Shorter round trips are mostly the wait for the other side's next poll, and say nothing about the path. */
    private static final double MIN_ROUND_TRIP_NS = 20e6;

    private static final double UNMEASURED_DELAY_NS = 100e6;
    private static final double MIN_ROUND_NS = 40e6;
    private static final double MIN_TARGET_QUEUE_NS = 50e6;
    private static final double MAX_TARGET_QUEUE_NS = 100e6;
    private static final double MAX_GROWTH = 2;
    private static final double MAX_CUT = 0.5;

    /** Below this rate a queue of one packet is longer than the target, so congestion would show as delay. */
    private static final double LIGHT_LOAD_BYTES_PER_NS = 24_000 / 1e9;

    private static final int MIN_PACKETS_TO_JUDGE_LOSS = 24;
    private static final double TOLERATED_LOSS = 0.08;
    private static final double BASE_LOSS_GAIN = 1.0 / 4;

    // After a cut for loss, the window is known to be near the limit, and grows slowly for a while.
    private static final int CAUTIOUS_ROUNDS = 32;
    private static final double CAUTIOUS_GROWTH = 1.03;

    /** A delay that stays level for this many rounds while the window halves is not our queue: the route has changed. */
    private static final int LEVEL_ROUNDS_TO_REBASE = 2;

    private static final double LEVEL_TOLERANCE_NS = 15e6;

    private final RoundTrip roundTrip;
    private double windowBytes = INITIAL_BYTES;
    private boolean isSlowStart = true;
    private int cautiousRounds;
    private double baseDelayNs = Double.POSITIVE_INFINITY;
    private double baseLoss;

    /** The least of the last two samples, which follows the queue at once but ignores one late packet. */
    private double currentDelayNs = UNMEASURED_DELAY_NS;

    private double lastSampleNs = Double.POSITIVE_INFINITY;

    // The round that is being measured.
    private long roundStartNs;
    private double roundDelayNs = Double.POSITIVE_INFINITY;
    private int roundSentBytes;
    private boolean wasLimited;
    private int judgedPackets;
    private int lostPackets;

    // The run of rounds with a level delay above the target.
    private double levelDelayNs;
    private double levelCut = 1;
    private int levelRounds;

    CongestionWindow(RoundTrip roundTrip) {
        this.roundTrip = roundTrip;
    }

    int bytes() {
        return (int) windowBytes;
    }

    double bytesPerSecond() {
        return windowBytes * 1e9 / currentDelayNs;
    }

    /** Notes that the sender had more to send than the window let it. Only then does the window have to grow. */
    void markLimited() {
        wasLimited = true;
    }

    void onSent(int sizeBytes) {
        roundSentBytes += sizeBytes;
    }

    void onFate(boolean isLost) {
        judgedPackets++;
        lostPackets += isLost ? 1 : 0;
    }

    void onRoundTrip(long roundTripNs, long sentNs, long nowNs) {
        double sampleNs = Math.max(MIN_ROUND_TRIP_NS, (double) roundTripNs);
        if (Double.isInfinite(baseDelayNs)) {
            roundStartNs = nowNs;
        }
        baseDelayNs = Math.min(baseDelayNs, sampleNs);
        currentDelayNs = Math.min(lastSampleNs, sampleNs);
        roundDelayNs = Math.min(roundDelayNs, currentDelayNs);
        lastSampleNs = sampleNs;
        // A round ends when a packet that was sent under the present window has been answered.
        if (sentNs - roundStartNs >= 0 && nowNs - roundStartNs >= MIN_ROUND_NS) {
            endRound((double) roundSentBytes / (double) (nowNs - roundStartNs));
            roundStartNs = nowNs;
            roundDelayNs = Double.POSITIVE_INFINITY;
            roundSentBytes = 0;
            wasLimited = false;
        }
    }

    private void endRound(double sentBytesPerNs) {
        double usedBytes = sentBytesPerNs * currentDelayNs;
        double targetQueueNs =
                Math.max(MIN_TARGET_QUEUE_NS, Math.min(MAX_TARGET_QUEUE_NS, baseDelayNs / 4)) + 2 * roundTrip.jitterNs;
        double wantedNs = baseDelayNs + targetQueueNs;
        double deliveredShare = judgeLoss(sentBytesPerNs);
        isSlowStart &= roundDelayNs - baseDelayNs < targetQueueNs / 2 && deliveredShare == 1;
        cautiousRounds = Math.max(0, cautiousRounds - 1);
        if (roundDelayNs > wantedNs) {
            // A window that was far from full says nothing, so the cut starts from what was used.
            double cut = Math.max(MAX_CUT, wantedNs / roundDelayNs);
            windowBytes = Math.min(windowBytes, MAX_GROWTH * usedBytes) * cut;
            watchForNewRoute(cut);
        } else if (deliveredShare < 1) {
            windowBytes = Math.min(windowBytes, usedBytes) * Math.max(MAX_CUT, deliveredShare);
            cautiousRounds = CAUTIOUS_ROUNDS;
        } else if (wasLimited || MAX_GROWTH * usedBytes > windowBytes) {
            double growth = isSlowStart ? MAX_GROWTH : Math.sqrt(Math.max(1, wantedNs / currentDelayNs));
            windowBytes *= Math.min(growth, cautiousRounds > 0 ? CAUTIOUS_GROWTH : MAX_GROWTH);
        }
        levelDelayNs = roundDelayNs > wantedNs ? roundDelayNs : 0;
        windowBytes = Math.max(MIN_BYTES, Math.min(windowBytes, Integer.MAX_VALUE));
    }

    /** The share to cut the window to for loss that congestion has caused, or 1. */
    private double judgeLoss(double sentBytesPerNs) {
        if (judgedPackets < MIN_PACKETS_TO_JUDGE_LOSS) {
            return 1;
        }
        double loss = (double) lostPackets / judgedPackets;
        // Two more than the tolerance, or chance alone would often pass it in so few packets.
        boolean isExcessive = lostPackets >= 2 + (baseLoss + TOLERATED_LOSS) * judgedPackets;
        judgedPackets = 0;
        lostPackets = 0;
        if (sentBytesPerNs <= LIGHT_LOAD_BYTES_PER_NS) {
            baseLoss += BASE_LOSS_GAIN * (loss - baseLoss);
            return 1;
        }
        return isExcessive ? 1 - (loss - baseLoss) - TOLERATED_LOSS : 1;
    }

    private void watchForNewRoute(double cut) {
        boolean isLevel = Math.abs(roundDelayNs - levelDelayNs) < LEVEL_TOLERANCE_NS + roundTrip.jitterNs;
        levelRounds = isLevel ? levelRounds + 1 : 0;
        if (levelRounds >= LEVEL_ROUNDS_TO_REBASE && levelCut <= MAX_CUT) {
            baseDelayNs = roundDelayNs;
            isSlowStart = true;
        }
        levelCut = isLevel ? levelCut * cut : cut;
    }
}
