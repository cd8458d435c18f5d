package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.status.Counter;

/** Times each snapshot from its arrival until the shown timeline reaches it. One that comes too late counts as zero. */
final class InterpolationMeter {
    private static final int FRAMES = 128;

    private final SequenceBuffer frames = new SequenceBuffer(FRAMES);
    private final long[] arrivalNs = new long[FRAMES];
    private final Tally tally;
    private long shownFrame = Long.MIN_VALUE;

    InterpolationMeter(Tally tally) {
        this.tally = tally;
    }

    void arrived(long frame, long nowNs) {
        if (frame <= shownFrame) {
            tally.increment(Counter.SHOWN_SNAPSHOTS);
        } else {
            arrivalNs[frames.put(frame)] = nowNs;
        }
    }

    void reached(long frame, long nowNs) {
        for (long passed = Math.max(shownFrame, frame - FRAMES) + 1; passed <= frame; passed++) {
            int place = frames.find(passed);
            if (place != SequenceBuffer.ABSENT) {
                tally.increment(Counter.SHOWN_SNAPSHOTS);
                tally.add(Counter.INTERPOLATION_DELAY_NANOS, nowNs - arrivalNs[place]);
            }
        }
        shownFrame = frame;
    }
}
