package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the packets that a link sends, and follows each until it is acknowledged or given up. As in RACK (RFC 8985), one is
 * lost when a later one has been acknowledged and reordering can no longer explain the wait.
 */
final class SentPackets implements WorkingSet.ArrayOwner {
    /** What a packet holds, which decides who hears of its fate. */
    enum Content {
        /** Nobody answers it, so it is neither timed nor counted as in flight. */
        ACK_ONLY,
        MESSAGES,
        GAME,
        /** A probe, a fragment that is not the last, or forwarded inputs. */
        UNTAGGED
    }

    static final long UNKNOWN = Long.MIN_VALUE;

    private static final int WINDOW = ReceivedPackets.WINDOW;
    private static final int INITIAL_CAPACITY = 64;

    /** The ring grows to hold every packet that is unanswered, up to this many. Older ones are given up. */
    private static final int MAX_CAPACITY = 8192;

    /** A link that has sent nothing for this long, and has nothing to repeat, no longer waits for an answer. */
    private static final long MIN_QUIET_NS = 1_000_000_000;

    // The record of one packet.
    private static final int SENT_NS = 0;
    private static final int TAG = 1;
    private static final int SEGMENT_NOTE = 2;
    private static final int STATUS = 3;
    private static final int STRIDE = 4;

    // A status is the size in bytes, above these flags.
    private static final int IS_TIMED = 1;
    private static final int IS_MESSAGES = 2;
    private static final int IS_GAME = 4;
    private static final int IS_IN_FLIGHT = 8;
    private static final int IS_ACKED = 16;
    private static final int SIZE_SHIFT = 8;

    long next = ReceivedPackets.FIRST_NUMBER;
    int bytesInFlight;
    int messageBytesInFlight;

    /** A packet counts as lost only once it has left the window, so that reordering is not taken for loss. */
    double loss;

    private final RoundTrip roundTrip;
    private final CongestionWindow congestion;
    private final BlackHoleDetector blackHole;
    private final DeliveryListener messageListener;
    private @Nullable DeliveryListener gameListener;
    private long firstOfGameListener;
    private long[] records = new long[INITIAL_CAPACITY * STRIDE];
    private int capacity = INITIAL_CAPACITY;
    private long oldestHeld = next;
    private long oldestInFlight = next;
    private long newestAck = next - 1;
    private int newestAckBits = -1;
    private long lastAckNs;

    // The timed packets since the link was last quiet.
    private long firstSinceQuiet;
    private long lastTimedNs;

    SentPackets(
            RoundTrip roundTrip,
            CongestionWindow congestion,
            BlackHoleDetector blackHole,
            DeliveryListener messageListener) {
        this.roundTrip = roundTrip;
        this.congestion = congestion;
        this.blackHole = blackHole;
        this.messageListener = messageListener;
    }

    /** The new listener hears only of game packets that are sent from now on. */
    void setGameListener(@Nullable DeliveryListener listener) {
        gameListener = listener;
        firstOfGameListener = next;
    }

    void add(Content content, int sizeBytes, long tag, long segmentNote, long nowNs) {
        if (next - oldestHeld == capacity) {
            makeRoom();
        }
        int flags = switch (content) {
            case ACK_ONLY -> 0;
            case MESSAGES -> IS_TIMED | IS_IN_FLIGHT | IS_MESSAGES;
            case GAME -> IS_TIMED | IS_IN_FLIGHT | IS_GAME;
            case UNTAGGED -> IS_TIMED | IS_IN_FLIGHT;
        };
        int record = recordOf(next++);
        records[record + SENT_NS] = nowNs;
        records[record + TAG] = tag;
        records[record + SEGMENT_NOTE] = segmentNote;
        records[record + STATUS] = (long) sizeBytes << SIZE_SHIFT | flags;
        if (content != Content.ACK_ONLY) {
            firstSinceQuiet = isQuiet(nowNs) ? next - 1 : firstSinceQuiet;
            lastTimedNs = nowNs;
            bytesInFlight += sizeBytes;
            messageBytesInFlight += content == Content.MESSAGES ? sizeBytes : 0;
            congestion.onSent(sizeBytes);
        }
    }

    private void makeRoom() {
        if (oldestHeld > newestAck - WINDOW && capacity < MAX_CAPACITY) {
            // Each record is then in both halves, and so in whichever its number now picks.
            records = Arrays.copyOf(records, 2 * records.length);
            System.arraycopy(records, 0, records, records.length / 2, records.length / 2);
            capacity *= 2;
        } else {
            giveUp(oldestHeld++);
            oldestInFlight = Math.max(oldestInFlight, oldestHeld);
        }
    }

    /** The number of the latest packet that ends in these bits. */
    long expand(int lowBits) {
        return next - 1 - ((next - 1 - lowBits) & ((1 << ReceivedPackets.NUMBER_BITS) - 1));
    }

    /** @param ackBits bit n is set if the packet n before {@code ack} was used */
    void acknowledge(long ack, int ackBits, long nowNs) {
        long fresh = ack - newestAck;
        // Most of a header repeats the last one, which is not worth a look-up for each packet.
        int knownBits = fresh >= 0 && fresh < WINDOW ? newestAckBits << fresh : 0;
        for (int rest = ackBits & ~knownBits; rest != 0; rest &= rest - 1) {
            markAcked(ack - Integer.numberOfTrailingZeros(rest), nowNs);
        }
        if (fresh >= 0) {
            newestAckBits = ackBits | knownBits;
        }
        if (fresh > 0) {
            // What the window has jumped over, as after a burst, was never reported on and may well have arrived.
            countLosses(newestAck - WINDOW + 1, Math.min(newestAck, ack - WINDOW));
            newestAck = ack;
            lastAckNs = nowNs;
            if (has(ack, IS_TIMED)) {
                roundTrip.add(nowNs - sentNs(ack));
                congestion.onRoundTrip(nowNs - sentNs(ack), sentNs(ack), nowNs);
            }
            detectLosses(nowNs);
        }
    }

    private void markAcked(long number, long nowNs) {
        if (number < oldestHeld || has(number, IS_ACKED)) {
            return;
        }
        int record = recordOf(number);
        if (land(number)) {
            congestion.onFate(false, sizeBytes(number), sentNs(number));
        }
        records[record + STATUS] |= IS_ACKED;
        blackHole.onAcked(sizeBytes(number), nowNs);
        DeliveryListener listener = listenerOf(number);
        if (listener != null) {
            listener.delivered(records[record + TAG], records[record + SEGMENT_NOTE]);
        }
    }

    private void countLosses(long first, long last) {
        for (long number = Math.max(first, oldestHeld); number <= last; number++) {
            loss += ReceivedPackets.LOSS_GAIN * ((has(number, IS_ACKED) ? 0 : 1) - loss);
        }
    }

    private void detectLosses(long nowNs) {
        for (; oldestInFlight <= newestAck; oldestInFlight++) {
            if (has(oldestInFlight, IS_IN_FLIGHT)) {
                boolean mayStillBeAcked = oldestInFlight > newestAck - WINDOW;
                if (mayStillBeAcked && nowNs - sentNs(oldestInFlight) < roundTrip.reorderTimeoutNs()) {
                    return;
                }
                congestion.onFate(true, sizeBytes(oldestInFlight), sentNs(oldestInFlight));
                giveUp(oldestInFlight);
            }
        }
    }

    /**
     * Gives up the packets that have waited too long, if no acknowledgement has come either. That tells the congestion
     * window nothing, since the other side may only have stopped polling. Returns whether there were any.
     */
    boolean expire(long nowNs) {
        long timeoutNs = roundTrip.retransmissionTimeoutNs();
        if (roundTrip.isMeasured() && nowNs - lastAckNs < timeoutNs) {
            return false;
        }
        long first = oldestInFlight;
        for (; oldestInFlight < next && nowNs - sentNs(oldestInFlight) >= timeoutNs; oldestInFlight++) {
            giveUp(oldestInFlight);
        }
        return oldestInFlight > first;
    }

    private void giveUp(long number) {
        if (land(number)) {
            blackHole.onLost(sizeBytes(number));
            DeliveryListener listener = listenerOf(number);
            if (listener != null) {
                listener.lost(records[recordOf(number) + SEGMENT_NOTE]);
            }
        }
    }

    /** Takes a packet out of flight, and returns whether it was in flight. */
    private boolean land(long number) {
        if (!has(number, IS_IN_FLIGHT)) {
            return false;
        }
        records[recordOf(number) + STATUS] &= ~IS_IN_FLIGHT;
        bytesInFlight -= sizeBytes(number);
        messageBytesInFlight -= has(number, IS_MESSAGES) ? sizeBytes(number) : 0;
        return true;
    }

    private @Nullable DeliveryListener listenerOf(long number) {
        if (has(number, IS_GAME)) {
            return number >= firstOfGameListener ? gameListener : null;
        }
        return has(number, IS_MESSAGES) ? messageListener : null;
    }

    /** How long the link has kept sending without an answer. One packet that is lost on a quiet link is no wait. */
    long unansweredNs(long nowNs) {
        long number = Math.max(newestAck + 1, Math.max(oldestHeld, firstSinceQuiet));
        while (number < next && !has(number, IS_TIMED)) {
            number++;
        }
        return number < next && !isQuiet(nowNs) ? lastTimedNs - sentNs(number) : 0;
    }

    private boolean isQuiet(long nowNs) {
        return nowNs - lastTimedNs > MIN_QUIET_NS && nowNs - lastTimedNs > 2 * roundTrip.retransmissionTimeoutNs();
    }

    @Override
    public long loadArrays() {
        return records[recordOf(oldestInFlight)] + records[recordOf(next)];
    }

    /** When a packet was sent, or {@link #UNKNOWN}. */
    long sentNs(long number) {
        return number >= oldestHeld ? records[recordOf(number) + SENT_NS] : UNKNOWN;
    }

    private int sizeBytes(long number) {
        return (int) (records[recordOf(number) + STATUS] >>> SIZE_SHIFT);
    }

    private boolean has(long number, int flag) {
        return number >= oldestHeld && (records[recordOf(number) + STATUS] & flag) != 0;
    }

    private int recordOf(long number) {
        return ((int) number & (capacity - 1)) * STRIDE;
    }
}
