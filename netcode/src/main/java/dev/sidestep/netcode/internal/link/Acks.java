package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * Numbers the packets of one link, acknowledges the other side's, and measures round trip and loss from both. Numbers
 * are 64 bits here and 16 on the wire.
 */
public final class Acks {
    /** Every 16-bit counter starts just below its wrap, so that each connection proves that the wrap works. */
    public static final long FIRST_NUMBER = 65_536 - 40;

    public static final int NUMBER_BITS = 16;
    public static final long UNKNOWN = Long.MIN_VALUE;

    /** Hears once of each packet that is known to have arrived. */
    interface Listener {
        void acknowledged(PacketKind kind, long tag);
    }

    /** The packets before the newest that each header acknowledges. */
    private static final int WINDOW = 32;

    private static final int REMEMBERED_PACKETS = 256;
    private static final double LOSS_GAIN = 1.0 / 64;
    private static final double ROUND_TRIP_GAIN = 1.0 / 8;

    /** A stall inflates the measured round trip, and with nothing else to send, only a repeat can measure it anew. */
    private static final double MAX_RESEND_AFTER_NS = 1e9;

    /** The session layer drops anything much older, so a number that looks older still has wrapped. */
    private static final int FORWARD_BIAS = 30_000;

    // The notes on a packet that was sent.
    private static final int SENT_NS = 0;
    private static final int TAG = 1;
    private static final int FATE = 2;
    private static final int NOTES = 3;

    // Its fates.
    private static final int GAME_IN_FLIGHT = 0;
    private static final int MESSAGES_IN_FLIGHT = 1;
    private static final int ARRIVED = 2;

    private final Listener listener;
    private final SequenceBuffer sent = new SequenceBuffer(REMEMBERED_PACKETS, NOTES);
    private long nextNumber = FIRST_NUMBER;
    private long newestAck = FIRST_NUMBER - 1;
    private int newestAckBits = -1;
    private long newestReceived = FIRST_NUMBER - 1;
    private int receivedBits = -1;
    private long newestReceivedNs;
    private long incomingNumber;
    private long incomingAck;
    private int incomingAckBits;
    private double roundTripNs = 250e6;
    private double roundTripDeviationNs;
    private boolean measured;
    private double outgoingLoss;
    private double incomingLoss;

    Acks(Listener listener) {
        this.listener = listener;
    }

    void writeHeader(BitWriter out) {
        out.write(nextNumber, NUMBER_BITS);
        out.write(newestReceived, NUMBER_BITS);
        out.writeFlag(receivedBits != -1);
        if (receivedBits != -1) {
            out.write(receivedBits, WINDOW);
        }
    }

    void markSent(PacketKind kind, long tag, long nowNs) {
        int place = sent.put(nextNumber++);
        sent.setNote(place, SENT_NS, nowNs);
        sent.setNote(place, TAG, tag);
        sent.setNote(place, FATE, kind == PacketKind.GAME ? GAME_IN_FLIGHT : MESSAGES_IN_FLIGHT);
    }

    /** Makes the snapshots and inputs that are in flight count for nothing when they are acknowledged. */
    void forgetTags() {
        for (int place = 0; place < REMEMBERED_PACKETS; place++) {
            if (sent.note(place, FATE) == GAME_IN_FLIGHT) {
                sent.setNote(place, TAG, UNKNOWN);
            }
        }
    }

    void readHeader(BitReader in) {
        incomingNumber = SequenceBuffer.nearest(newestReceived + FORWARD_BIAS, in.read(NUMBER_BITS), NUMBER_BITS);
        incomingAck = nextNumber - 1 - ((nextNumber - 1 - in.read(NUMBER_BITS)) & 0xFFFF);
        incomingAckBits = in.readFlag() ? in.readInt(WINDOW) : -1;
    }

    /** Acts on the acknowledgements in the header that was read last. */
    void applyAcks(long nowNs) {
        if (incomingAck > newestAck) {
            measureRoundTrip(nowNs);
        }
        long fresh = incomingAck - newestAck;
        if (fresh != 0) {
            acknowledge(incomingAck);
        }
        // Most of the window repeats the last header, which is not worth a look-up for each packet.
        int known = fresh > 0 && fresh < WINDOW ? (newestAckBits << fresh) | (1 << (fresh - 1)) : 0;
        for (int rest = incomingAckBits & ~(fresh == 0 ? newestAckBits : known); rest != 0; rest &= rest - 1) {
            acknowledge(incomingAck - 1 - Integer.numberOfTrailingZeros(rest));
        }
        if (fresh >= 0) {
            // What the window has jumped over, as after a burst, was never reported on and may well have arrived.
            judgeOutgoing(newestAck - WINDOW, Math.min(newestAck + 1, incomingAck - WINDOW));
            newestAck = incomingAck;
            newestAckBits = incomingAckBits;
        }
    }

    private void acknowledge(long number) {
        int place = sent.find(number);
        if (place != SequenceBuffer.ABSENT && sent.note(place, FATE) != ARRIVED) {
            PacketKind kind = sent.note(place, FATE) == GAME_IN_FLIGHT ? PacketKind.GAME : PacketKind.MESSAGES;
            sent.setNote(place, FATE, ARRIVED);
            if (sent.note(place, TAG) != UNKNOWN) {
                listener.acknowledged(kind, sent.note(place, TAG));
            }
        }
    }

    /** A packet is lost only once it has left the window, so that reordering is not taken for loss. */
    private void judgeOutgoing(long from, long to) {
        for (long number = from; number < to; number++) {
            int place = sent.find(number);
            if (place != SequenceBuffer.ABSENT) {
                outgoingLoss += LOSS_GAIN * ((sent.note(place, FATE) == ARRIVED ? 0 : 1) - outgoingLoss);
            }
        }
    }

    private void measureRoundTrip(long nowNs) {
        long ackedSentNs = ackedSentNs();
        if (ackedSentNs != UNKNOWN) {
            double error = nowNs - ackedSentNs - roundTripNs;
            roundTripNs += measured ? ROUND_TRIP_GAIN * error : error;
            roundTripDeviationNs += measured ? ROUND_TRIP_GAIN * (Math.abs(error) - roundTripDeviationNs) : 0;
            measured = true;
        }
    }

    /** Acknowledges, from now on, the packet whose header was read last. */
    void markReceived(long nowNs) {
        long ahead = incomingNumber - newestReceived;
        if (ahead > 0) {
            for (long step = 0; step < Math.min(ahead, REMEMBERED_PACKETS); step++) {
                incomingLoss += LOSS_GAIN * ((receivedBits < 0 ? 0 : 1) - incomingLoss);
                receivedBits = receivedBits << 1 | (step == 0 ? 1 : 0);
            }
            newestReceived = incomingNumber;
            newestReceivedNs = nowNs;
        } else if (ahead < 0 && ahead >= -WINDOW) {
            receivedBits |= 1 << (-ahead - 1);
        }
    }

    /** The newest of our packets that the header read last acknowledges. */
    public long ackedNumber() {
        return incomingAck;
    }

    /** When that packet was sent, or {@link #UNKNOWN}. */
    public long ackedSentNs() {
        int place = sent.find(incomingAck);
        return place == SequenceBuffer.ABSENT ? UNKNOWN : sent.note(place, SENT_NS);
    }

    /** When the packet that our next header acknowledges arrived. */
    public long newestReceivedNs() {
        return newestReceivedNs;
    }

    /** Smoothed, and including the other side's wait for a packet to answer in. */
    public long roundTripNs() {
        return (long) roundTripNs;
    }

    long resendAfterNs() {
        return (long) Math.min(roundTripNs + 4 * roundTripDeviationNs + 50e6, MAX_RESEND_AFTER_NS);
    }

    /** The recent share of our packets that did not arrive, from 0 to 1. */
    public double outgoingLoss() {
        return outgoingLoss;
    }

    /** The recent share of the other side's packets that did not arrive, from 0 to 1. */
    public double incomingLoss() {
        return incomingLoss;
    }
}
