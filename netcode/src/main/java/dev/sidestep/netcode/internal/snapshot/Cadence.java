package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Schema;

/**
 * When a cell takes its snapshots. Each tick that has one is a <em>frame</em>. Frames are numbered from the cell's first
 * tick, so that a cell which starts near a wrap of its ticks is near that of its frames too.
 */
public record Cadence(int tickRateHz, int ticksPerFrame, long originTick) {
    public static final int MAX_FRAME_RATE_HZ = 64;
    public static final int MIN_FRAME_RATE_HZ = 5;
    public static final long MAX_TICK = 1L << 48;

    /** The cadence with a whole number of ticks to a frame that comes nearest to a rate. */
    public static Cadence nearest(int tickRateHz, double frameRateHz, long originTick) {
        int fewestTicks = (tickRateHz + MAX_FRAME_RATE_HZ - 1) / MAX_FRAME_RATE_HZ;
        long ticks = Math.min(Math.round(tickRateHz / frameRateHz), tickRateHz / MIN_FRAME_RATE_HZ);
        return new Cadence(tickRateHz, (int) Math.max(fewestTicks, ticks), originTick);
    }

    public boolean isValid() {
        return tickRateHz >= Schema.MIN_TICK_RATE_HZ
                && tickRateHz <= Schema.MAX_TICK_RATE_HZ
                && ticksPerFrame >= 1
                && originTick >= 0
                && originTick <= MAX_TICK
                && equals(nearest(tickRateHz, frameRateHz(), originTick));
    }

    public double frameRateHz() {
        return (double) tickRateHz / ticksPerFrame;
    }

    /** How many frames both sides keep of each entity: about a second's worth, and a power of two. */
    public int historyFrames() {
        return frameRateHz() <= 32 ? 32 : 64;
    }

    public boolean isFrame(long tick) {
        return (tick - originTick) % ticksPerFrame == 0;
    }

    public long tickOf(long frame) {
        return originTick + (frame - originTick) * ticksPerFrame;
    }

    /** The last frame at or before a tick. */
    public long frameOf(long tick) {
        return originTick + Math.floorDiv(tick - originTick, ticksPerFrame);
    }

    /** A frame's place on the cell's timeline, in ticks since its first. Doubles this small keep their fractions. */
    public double timeOfFrame(long frame) {
        return (double) ((frame - originTick) * ticksPerFrame);
    }

    public double ticksOf(double nanos) {
        return nanos * tickRateHz / 1e9;
    }

    public double nanosOf(double ticks) {
        return ticks * 1e9 / tickRateHz;
    }
}
