package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * The sending end of a reliable stream, by selective repeat. A packet's <em>note</em> says which segments it held: the low
 * bits of the first one's number, and above them a bit for each from there on.
 *
 * <p>The segments lie end to end in one array, so a steady stream allocates nothing and stays in a few cache lines.
 */
public final class SegmentSender implements WorkingSet.ArrayOwner {
    public static final long NO_SEGMENTS = 0;

    /** The segments of one packet lie within this many numbers, so that its note can name them. */
    private static final int MAX_SPAN = Long.SIZE - Segment.NUMBER_BITS;

    /** About what a segment's number and length take in a packet. */
    private static final int FRAMING_BYTES = 6;

    private static final int INITIAL_SEGMENTS = 32;
    private static final int INITIAL_BYTES = 1024;

    /** An array above this size is let go when the stream falls idle, so a large transfer leaves little behind. */
    private static final int MAX_IDLE_BYTES = 32 << 10;

    // The record of one segment.
    private static final int START = 0;
    private static final int LENGTH = 1;
    private static final int STATE = 2;
    private static final int STRIDE = 3;

    // A segment is due if it has never been sent, or its last packet was lost.
    private static final int DUE = 0;
    private static final int IN_FLIGHT = 1;
    private static final int ACKED = 2;

    private final int windowSegments;
    private byte[] bytes = new byte[INITIAL_BYTES];
    private int usedBytes;
    private int[] records = new int[INITIAL_SEGMENTS * STRIDE];
    private int capacity = INITIAL_SEGMENTS;
    private long oldest = Segment.FIRST_NUMBER;
    private long next = Segment.FIRST_NUMBER;
    private int dueCount;
    private int unackedBytes;

    public SegmentSender(int windowSegments) {
        this.windowSegments = windowSegments;
    }

    @Override
    public long loadArrays() {
        return (long) records[recordOf(oldest)] + records[recordOf(next)] + bytes[Math.max(0, usedBytes - 1)];
    }

    public boolean isFull() {
        return next - oldest == windowSegments;
    }

    /** Whether every segment has been acknowledged. */
    public boolean isIdle() {
        return oldest == next;
    }

    public boolean hasDue() {
        return dueCount > 0;
    }

    /** About what the unacknowledged segments would take in a packet. */
    public int unackedBytes() {
        return unackedBytes;
    }

    /** The number that the next segment will have. */
    public long nextNumber() {
        return next;
    }

    /** The caller must have checked {@link #isFull}. */
    public void add(byte[] segment, int length) {
        if (next - oldest == capacity) {
            // Each record is then in both halves, and so in whichever its number now picks.
            records = Arrays.copyOf(records, 2 * records.length);
            System.arraycopy(records, 0, records, records.length / 2, records.length / 2);
            capacity *= 2;
        }
        if (usedBytes + length > bytes.length) {
            makeRoom(length);
        }
        System.arraycopy(segment, 0, bytes, usedBytes, length);
        int record = recordOf(next++);
        records[record + START] = usedBytes;
        records[record + LENGTH] = length;
        records[record + STATE] = DUE;
        usedBytes += length;
        dueCount++;
        unackedBytes += length + FRAMING_BYTES;
    }

    /** Moves the segments that are still needed to the front, of a larger array if they would fill over half of this one. */
    private void makeRoom(int length) {
        int start = isIdle() ? usedBytes : records[recordOf(oldest) + START];
        usedBytes -= start;
        byte[] target = 2 * (usedBytes + length) > bytes.length ? new byte[3 * (usedBytes + length)] : bytes;
        System.arraycopy(bytes, start, target, 0, usedBytes);
        bytes = target;
        for (long number = oldest; number < next; number++) {
            records[recordOf(number) + START] -= start;
        }
    }

    /** Makes every unacknowledged segment due, without waiting to hear of a loss. */
    public void repeatAll() {
        for (long number = oldest; number < next; number++) {
            makeDue(number);
        }
    }

    /**
     * Writes the oldest due segments, and returns the packet's note. The first is always written.
     *
     * @param wantedBits the size at which no more is begun, which the last segment may pass
     * @param limitBits the size that it may not pass
     */
    public long write(BitWriter out, int wantedBits, int limitBits) {
        long note = NO_SEGMENTS;
        long first = 0;
        long previous = 0;
        for (long number = oldest; dueCount > 0 && number < next; number++) {
            int record = recordOf(number);
            if (records[record + STATE] != DUE) {
                continue;
            }
            int endBits = out.sizeBits() + (records[record + LENGTH] + FRAMING_BYTES) * Byte.SIZE;
            if (note != NO_SEGMENTS
                    && (out.sizeBits() >= wantedBits || endBits > limitBits || number - first >= MAX_SPAN)) {
                break;
            }
            out.writeFlag(true);
            if (note == NO_SEGMENTS) {
                first = number;
                note = first & ((1 << Segment.NUMBER_BITS) - 1);
                out.write(number, Segment.NUMBER_BITS);
            } else {
                out.writeCount((int) (number - previous - 1));
            }
            out.writeBytes(bytes, records[record + START], records[record + LENGTH]);
            note |= 1L << (Segment.NUMBER_BITS + number - first);
            previous = number;
            records[record + STATE] = IN_FLIGHT;
            dueCount--;
        }
        out.writeFlag(false);
        return note;
    }

    public void delivered(long note) {
        long first = firstOf(note);
        for (long rest = note >>> Segment.NUMBER_BITS; rest != 0; rest &= rest - 1) {
            long number = first + Long.numberOfTrailingZeros(rest);
            if (stateOf(number) != ACKED) {
                dueCount -= stateOf(number) == DUE ? 1 : 0;
                unackedBytes -= records[recordOf(number) + LENGTH] + FRAMING_BYTES;
                records[recordOf(number) + STATE] = ACKED;
            }
        }
        while (oldest < next && stateOf(oldest) == ACKED) {
            oldest++;
        }
        if (isIdle() && bytes.length > MAX_IDLE_BYTES) {
            bytes = new byte[INITIAL_BYTES];
            usedBytes = 0;
        }
    }

    public void lost(long note) {
        long first = firstOf(note);
        for (long rest = note >>> Segment.NUMBER_BITS; rest != 0; rest &= rest - 1) {
            makeDue(first + Long.numberOfTrailingZeros(rest));
        }
    }

    private void makeDue(long number) {
        if (stateOf(number) == IN_FLIGHT) {
            records[recordOf(number) + STATE] = DUE;
            dueCount++;
        }
    }

    private long firstOf(long note) {
        return SequenceBuffer.nearest(oldest, note, Segment.NUMBER_BITS);
    }

    private int stateOf(long number) {
        return number >= oldest && number < next ? records[recordOf(number) + STATE] : ACKED;
    }

    private int recordOf(long number) {
        return ((int) number & (capacity - 1)) * STRIDE;
    }
}
