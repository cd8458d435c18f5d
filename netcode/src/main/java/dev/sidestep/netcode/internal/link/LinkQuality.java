package dev.sidestep.netcode.internal.link;

/**
 * What a link has measured of its path. The <em>reported</em> figures are for people: they get worse while answers fail to
 * come, when the plain ones would stay at their last healthy values.
 */
public final class LinkQuality {
    /** An idle peer sends a keep-alive four times a second, so a longer silence than this is loss. */
    private static final long USUAL_SILENCE_NS = 600_000_000;

    /** After being overdue for this long, all recent packets count as lost. */
    private static final double RECENT_NS = 2e9;

    private static final long FILLED_MEMORY_NS = 250_000_000;

    // How long a link must go without a lost or overtaken packet to count as clean: at first, and after one.
    private static final long FIRST_PROOF_NS = 2_000_000_000L;
    private static final long LATER_PROOF_NS = 30_000_000_000L;

    private final RoundTrip roundTrip;
    private final SentPackets sent;
    private final ReceivedPackets received;
    private boolean hasPacket;
    private long cleanFromNs;
    private boolean wasFilled;
    private long filledNs;

    LinkQuality(RoundTrip roundTrip, SentPackets sent, ReceivedPackets received) {
        this.roundTrip = roundTrip;
        this.sent = sent;
        this.received = received;
    }

    /** @param isFlawless whether it came in its turn, and reports that all of ours did too */
    void onPacket(boolean isFlawless, long nowNs) {
        if (!isFlawless || !hasPacket) {
            cleanFromNs = nowNs + (isFlawless ? FIRST_PROOF_NS : LATER_PROOF_NS);
            hasPacket = true;
        }
    }

    void onMessagesBlocked(long nowNs) {
        wasFilled = true;
        filledNs = nowNs;
    }

    /** Whether this side's messages are filling the path, so that its other packets wait in a queue that rises and falls. */
    public boolean isFilledByMessages(long nowNs) {
        return wasFilled && nowNs - filledNs < FILLED_MEMORY_NS;
    }

    /** Whether no packet has lately been lost or overtaken in either direction. */
    public boolean isClean(long nowNs) {
        return hasPacket && nowNs - cleanFromNs >= 0;
    }

    /** Smoothed, and including the other side's wait for a packet to answer in. */
    public double roundTripNs() {
        return roundTrip.smoothedNs;
    }

    /** The recent share of our packets that were not used, from 0 to 1. */
    public double outgoingLoss() {
        return sent.loss;
    }

    /** The recent share of the other side's packets that did not arrive, from 0 to 1. */
    public double incomingLoss() {
        return received.loss;
    }

    /** A measured round trip, or the wait for an answer that is overdue if that is longer. */
    public double reportedRoundTripNs(double measuredNs, long silenceNs, long nowNs) {
        long waitNs = Math.max(sent.unansweredNs(nowNs), silenceNs);
        return overdueNs(silenceNs, nowNs) > 0 ? Math.max(measuredNs, (double) waitNs) : measuredNs;
    }

    public double reportedOutgoingLoss(long silenceNs, long nowNs) {
        return worsened(sent.loss, overdueNs(silenceNs, nowNs));
    }

    public double reportedIncomingLoss(long silenceNs) {
        return worsened(received.loss, silenceNs - USUAL_SILENCE_NS);
    }

    private long overdueNs(long silenceNs, long nowNs) {
        long usualWaitNs = Math.max(USUAL_SILENCE_NS, roundTrip.retransmissionTimeoutNs());
        return Math.max(sent.unansweredNs(nowNs) - usualWaitNs, silenceNs - USUAL_SILENCE_NS);
    }

    private static double worsened(double loss, long overdueNs) {
        return loss + (1 - loss) * Math.max(0, Math.min(1, overdueNs / RECENT_NS));
    }
}
