package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.schema.Schema;

/** Turns frames of any length into whole ticks. It counts exactly, so it never drifts. Not thread-safe. */
public final class FixedStepClock {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** Frames are cut to this before they are multiplied, so that no length overflows. */
    private static final long LONGEST_FRAME_NS = Long.MAX_VALUE / 2 / Schema.MAX_TICK_RATE_HZ;

    private final int tickRateHz;
    private final int maxCatchUpTicks;

    /** Time since the last tick was due, in billionths of a tick. */
    private long progress;

    private long droppedTicks;

    /** @param maxCatchUpTicks the most ticks that one frame may run; time beyond that is dropped */
    public FixedStepClock(int tickRateHz, int maxCatchUpTicks) {
        if (maxCatchUpTicks < 1) {
            throw new IllegalArgumentException("maxCatchUpTicks must be at least 1, not " + maxCatchUpTicks);
        }
        this.tickRateHz = tickRateHz;
        this.maxCatchUpTicks = maxCatchUpTicks;
    }

    /** Lets a frame pass, and returns how many ticks to run. A negative length counts as none. */
    public int advance(long frameNs) {
        progress += Math.max(0, Math.min(frameNs, LONGEST_FRAME_NS)) * tickRateHz;
        long due = progress / NANOS_PER_SECOND;
        progress %= NANOS_PER_SECOND;
        int ticks = (int) Math.min(due, maxCatchUpTicks);
        droppedTicks += due - ticks;
        return ticks;
    }

    /** How far to draw from the previous tick's state toward the latest, from 0 up to 1. */
    public double blend() {
        return progress / (double) NANOS_PER_SECOND;
    }

    /** How long until another tick is due. */
    public long nanosToNextTick() {
        return (NANOS_PER_SECOND - progress + tickRateHz - 1) / tickRateHz;
    }

    /** How many ticks were never run because a frame was too long. */
    public long droppedTicks() {
        return droppedTicks;
    }
}
