package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.Schema;

/**
 * When one client gets its snapshots. They are numbered from the tick of one of them, so that a cell which is near a wrap of
 * its ticks is near that of its snapshots too.
 */
public record Cadence(int tickRateHz, int ticksPerSnapshot, long originTick) {
    public static final int MAX_SNAPSHOT_RATE_HZ = 64;
    public static final int MIN_SNAPSHOT_RATE_HZ = 5;
    public static final long MAX_TICK = 1L << 48;

    /** The cadence with a whole number of ticks to a snapshot that comes nearest to a rate. */
    public static Cadence nearest(int tickRateHz, double snapshotRateHz, long originTick) {
        int fewestTicks = (tickRateHz + MAX_SNAPSHOT_RATE_HZ - 1) / MAX_SNAPSHOT_RATE_HZ;
        long ticks = Math.min(Math.round(tickRateHz / snapshotRateHz), tickRateHz / MIN_SNAPSHOT_RATE_HZ);
        return new Cadence(tickRateHz, (int) Math.max(fewestTicks, ticks), originTick);
    }

    public boolean isValid() {
        return tickRateHz >= Schema.MIN_TICK_RATE_HZ
                && tickRateHz <= Schema.MAX_TICK_RATE_HZ
                && ticksPerSnapshot >= 1
                && originTick >= 0
                && originTick <= 2 * MAX_TICK
                && equals(nearest(tickRateHz, snapshotRateHz(), originTick));
    }

    public double snapshotRateHz() {
        return (double) tickRateHz / ticksPerSnapshot;
    }

    /** How many snapshots both sides keep of each entity: about a second's worth, and a power of two. */
    public int historySnapshots() {
        return snapshotRateHz() <= 32 ? 32 : 64;
    }

    public long tickOf(long snapshot) {
        return originTick + (snapshot - originTick) * ticksPerSnapshot;
    }

    /** The last snapshot at or before a tick. */
    public long snapshotOf(long tick) {
        return originTick + Math.floorDiv(tick - originTick, ticksPerSnapshot);
    }

    /** A snapshot's time in ticks since the origin. Doubles this small keep their fractions. */
    public double timeOfSnapshot(long snapshot) {
        return (double) ((snapshot - originTick) * ticksPerSnapshot);
    }

    public double ticksOf(double nanos) {
        return nanos * tickRateHz / 1e9;
    }

    public double nanosOf(double ticks) {
        return ticks * 1e9 / tickRateHz;
    }
}
