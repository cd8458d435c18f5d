package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a reliable stream, by selective repeat. A packet's <em>note</em> says which segments it held: the low
 * bits of the first one's number, and above them a bit for each from there on.
 */
public final class SegmentSender {
    public static final long NO_SEGMENTS = 0;

    /** The segments of one packet lie within this many numbers, so that its note can name them. */
    private static final int MAX_SPAN = Long.SIZE - Segment.NUMBER_BITS;

    private final int windowSegments;
    private final Segment.Pool pool;

    /** By number. An acknowledged segment is null. */
    private @Nullable Segment[] ring = new Segment[8];

    private long oldest = Segment.FIRST_NUMBER;
    private long next = Segment.FIRST_NUMBER;
    private int dueCount;
    private int unackedCount;
    private int unackedBytes;

    public SegmentSender(int windowSegments, int maxSegmentBytes) {
        this.windowSegments = windowSegments;
        pool = new Segment.Pool(maxSegmentBytes);
    }

    public boolean isFull() {
        return next - oldest == windowSegments;
    }

    /** Whether every segment has been acknowledged. */
    public boolean isIdle() {
        return unackedCount == 0;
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
    public void add(byte[] bytes, int length) {
        if (next - oldest == ring.length) {
            @Nullable Segment[] wider = new Segment[2 * ring.length];
            for (long number = oldest; number < next; number++) {
                wider[(int) number & (wider.length - 1)] = at(number);
            }
            ring = wider;
        }
        Segment segment = pool.take();
        System.arraycopy(bytes, 0, segment.bytes, 0, length);
        segment.length = length;
        segment.isDue = true;
        ring[(int) next++ & (ring.length - 1)] = segment;
        dueCount++;
        unackedCount++;
        unackedBytes += length + Segment.FRAMING_BYTES;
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
            Segment segment = at(number);
            if (segment == null || !segment.isDue) {
                continue;
            }
            int endBits = out.sizeBits() + (segment.length + Segment.FRAMING_BYTES) * Byte.SIZE;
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
            out.writeBytes(segment.bytes, 0, segment.length);
            note |= 1L << (Segment.NUMBER_BITS + number - first);
            previous = number;
            segment.isDue = false;
            dueCount--;
        }
        out.writeFlag(false);
        return note;
    }

    public void delivered(long note) {
        long first = firstOf(note);
        for (long rest = note >>> Segment.NUMBER_BITS; rest != 0; rest &= rest - 1) {
            long number = first + Long.numberOfTrailingZeros(rest);
            Segment segment = at(number);
            if (segment != null) {
                dueCount -= segment.isDue ? 1 : 0;
                unackedCount--;
                unackedBytes -= segment.length + Segment.FRAMING_BYTES;
                ring[(int) number & (ring.length - 1)] = null;
                pool.release(segment);
            }
        }
        while (oldest < next && at(oldest) == null) {
            oldest++;
        }
    }

    public void lost(long note) {
        long first = firstOf(note);
        for (long rest = note >>> Segment.NUMBER_BITS; rest != 0; rest &= rest - 1) {
            makeDue(first + Long.numberOfTrailingZeros(rest));
        }
    }

    private void makeDue(long number) {
        Segment segment = at(number);
        if (segment != null && !segment.isDue) {
            segment.isDue = true;
            dueCount++;
        }
    }

    private long firstOf(long note) {
        return SequenceBuffer.nearest(oldest, note, Segment.NUMBER_BITS);
    }

    private @Nullable Segment at(long number) {
        return number >= oldest && number < next ? ring[(int) number & (ring.length - 1)] : null;
    }
}
