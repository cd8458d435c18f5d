package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The receiving end of a reliable stream. It puts a {@link SegmentSender}'s segments back in order, each once. */
public final class SegmentReceiver {
    private final int windowSegments;
    private final Segment.Pool pool;

    /** Those of the packet that was read last, until it has proved sound. */
    private final List<Segment> staged = new ArrayList<>();

    private final Long2ObjectHashMap<Segment> waiting = new Long2ObjectHashMap<>();
    private @Nullable Segment lent;
    private long next = Segment.FIRST_NUMBER;

    public SegmentReceiver(int windowSegments, int maxSegmentBytes) {
        this.windowSegments = windowSegments;
        pool = new Segment.Pool(maxSegmentBytes);
    }

    /** Reads a packet's segments aside, and returns whether it has any. One past the window fails the input. */
    public boolean read(BitReader in) {
        for (int i = 0; i < staged.size(); i++) {
            pool.release(staged.get(i));
        }
        staged.clear();
        long number = 0;
        while (!in.failed() && in.readFlag()) {
            number = staged.isEmpty()
                    ? SequenceBuffer.nearest(next, in.read(Segment.NUMBER_BITS), Segment.NUMBER_BITS)
                    : number + 1 + in.readCount(windowSegments);
            if (number >= next + windowSegments || staged.size() == Long.SIZE) {
                in.fail();
            }
            Segment segment = pool.take();
            segment.number = number;
            segment.length = in.readBytes(segment.bytes);
            staged.add(segment);
        }
        return !staged.isEmpty();
    }

    /** Keeps the segments that were read last. */
    public void commit() {
        for (int i = 0; i < staged.size(); i++) {
            Segment segment = staged.get(i);
            if (segment.number >= next && !waiting.containsKey(segment.number)) {
                waiting.put(segment.number, segment);
            } else {
                pool.release(segment);
            }
        }
        staged.clear();
    }

    /** Whether every segment before the one whose number ends in these bits has been polled. */
    public boolean hasPolledUpTo(long lowBits, int bitCount) {
        return SequenceBuffer.nearest(next, lowBits, bitCount) <= next;
    }

    /** The next segment in order, which is valid until the next call, or null if it has not come. */
    public @Nullable Segment poll() {
        if (lent != null) {
            pool.release(lent);
        }
        lent = waiting.isEmpty() ? null : waiting.remove(next);
        next += lent == null ? 0 : 1;
        return lent;
    }
}
