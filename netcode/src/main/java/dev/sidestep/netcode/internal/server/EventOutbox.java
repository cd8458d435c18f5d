package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.link.Acks;
import dev.sidestep.netcode.internal.snapshot.EventQueue;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** The events for one client. Each snapshot repeats them from the oldest that is not acknowledged. */
final class EventOutbox {
    private static final int REMEMBERED_FRAMES = 64;

    /** The note on a frame that was sent: the number of the first event that it did not hold. */
    private static final int SENT_UP_TO = 0;

    private final EventQueue queue;
    private final SequenceBuffer sentFrames = new SequenceBuffer(REMEMBERED_FRAMES, 1);
    private long firstNumber = Acks.FIRST_NUMBER;
    private int dropped;

    EventOutbox(Schema schema) {
        queue = new EventQueue(schema);
    }

    /** Drops the event if too many are waiting. */
    void add(EventQueue from, int index, boolean isPredicted) {
        if (queue.size() == EventQueue.MAX_WAITING) {
            dropped++;
        } else {
            queue.add(from.log(), index, from.tick(index), isPredicted);
        }
    }

    /** How many were dropped since the last call. */
    int takeDroppedCount() {
        int count = dropped;
        dropped = 0;
        return count;
    }

    /** Writes events until the packet passes {@code limitBits}, but always the first. */
    void write(BitWriter out, long frame, long tick, int limitBits) {
        int count = 0;
        while (count < queue.size() && (count == 0 || out.sizeBits() < limitBits)) {
            out.writeFlag(true);
            if (count == 0) {
                out.write(firstNumber, Acks.NUMBER_BITS);
            }
            queue.write(out, count++, tick);
        }
        out.writeFlag(false);
        out.writeFlag(count == queue.size());
        sentFrames.setNote(sentFrames.put(frame), SENT_UP_TO, firstNumber + count);
    }

    void acknowledge(long frame) {
        int place = sentFrames.find(frame);
        long sentUpTo = place == SequenceBuffer.ABSENT ? firstNumber : sentFrames.note(place, SENT_UP_TO);
        if (sentUpTo > firstNumber) {
            queue.removeFirst((int) (sentUpTo - firstNumber));
            firstNumber = sentUpTo;
        }
    }
}
