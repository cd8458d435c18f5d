package dev.sidestep.netcode.internal.link;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lays reliable messages end to end in a stream, cuts that into numbered segments, and repeats each until it is
 * acknowledged. In the stream a message is its body's length (4 bytes, little-endian), its type, its visit and its body.
 */
final class ReliableSender {
    static final int WINDOW_SEGMENTS = 64;
    static final int MAX_SEGMENT_BYTES = 1140;
    static final int FRAME_BYTES = Integer.BYTES + Message.LABEL_BYTES;
    static final long NO_SEGMENT = -1;

    private final Deque<Message> waiting = new ArrayDeque<>();
    private final byte[] @Nullable [] inFlight = new byte[WINDOW_SEGMENTS][];
    private final long[] sentNs = new long[WINDOW_SEGMENTS];
    private long oldestSegment = Acks.FIRST_NUMBER;
    private long nextSegment = Acks.FIRST_NUMBER;
    private int cutBytesOfFirst;
    private long queuedBytes;

    void add(Message message) {
        waiting.addLast(message);
        queuedBytes += cost(message);
    }

    /** A cell's setup is one array that all its members share, so it counts as no more than the largest other. */
    private static int cost(Message message) {
        return Math.max(
                MessageLimits.MIN_COST_BYTES, Math.min(message.body.length, MessageLimits.MAX_SERVER_MESSAGE_BYTES));
    }

    long queuedBytes() {
        return queuedBytes;
    }

    boolean isIdle() {
        return oldestSegment == nextSegment && waiting.isEmpty();
    }

    /** Picks the segment to send now: one that is overdue, else a new one, else {@link #NO_SEGMENT}. */
    long takeDue(long resendAfterNs, long nowNs) {
        long segment = oldestSegment;
        while (segment < nextSegment
                && (inFlight[place(segment)] == null || nowNs - sentNs[place(segment)] < resendAfterNs)) {
            segment++;
        }
        if (segment == nextSegment) {
            if (waiting.isEmpty() || nextSegment - oldestSegment == WINDOW_SEGMENTS) {
                return NO_SEGMENT;
            }
            inFlight[place(nextSegment++)] = cut();
        }
        sentNs[place(segment)] = nowNs;
        return segment;
    }

    byte[] bytesOf(long segment) {
        return Objects.requireNonNull(inFlight[place(segment)]);
    }

    void acknowledge(long segment) {
        if (segment >= oldestSegment) {
            inFlight[place(segment)] = null;
        }
        while (oldestSegment < nextSegment && inFlight[place(oldestSegment)] == null) {
            oldestSegment++;
        }
    }

    private byte[] cut() {
        byte[] segment = new byte[MAX_SEGMENT_BYTES];
        int length = 0;
        while (length < segment.length && !waiting.isEmpty()) {
            Message message = waiting.getFirst();
            segment[length++] = streamByte(message, cutBytesOfFirst++);
            if (cutBytesOfFirst == FRAME_BYTES + message.body.length) {
                queuedBytes -= cost(waiting.removeFirst());
                cutBytesOfFirst = 0;
            }
        }
        return Arrays.copyOf(segment, length);
    }

    private static byte streamByte(Message message, int index) {
        if (index >= FRAME_BYTES) {
            return message.body[index - FRAME_BYTES];
        }
        long frame = message.body.length | (long) message.type << 32 | (long) message.visit << 40;
        return (byte) (frame >>> (index * Byte.SIZE));
    }

    static int place(long segment) {
        return (int) segment & (WINDOW_SEGMENTS - 1);
    }
}
