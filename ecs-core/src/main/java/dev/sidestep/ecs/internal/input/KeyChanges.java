package dev.sidestep.ecs.internal.input;

import dev.sidestep.ecs.internal.guard.UnsafeAccess;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.ringbuffer.RingBuffer;

/** Key changes in order, through a ring buffer from one thread to another. The browser's build has a stand-in for this class. */
final class KeyChanges {
    /** Room for 256 changes. */
    private static final int RING_BYTES = 4096;

    private final RingBuffer ring = UnsafeAccess.ringBuffer(RING_BYTES);
    private final MessageHandler merge;

    KeyChanges(InputMerger merger) {
        merge = (type, buffer, index, length) -> merger.offer(type - 1, buffer.getInt(index));
    }

    /** Returns false if there is no room. */
    boolean offer(int input, int value) {
        int index = ring.tryClaim(input + 1, Integer.BYTES);
        if (index >= 0) {
            ring.buffer().putInt(index, value);
            ring.commit(index);
        }
        return index >= 0;
    }

    /** Hands all that wait to the merger. */
    void drain() {
        // One read stops at the end of the buffer, and the second takes what wrapped around.
        ring.read(merge);
        ring.read(merge);
    }
}
