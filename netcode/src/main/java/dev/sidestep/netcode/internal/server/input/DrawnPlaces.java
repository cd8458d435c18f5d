package dev.sidestep.netcode.internal.server.input;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.codec.DrawnPlace;
import dev.sidestep.netcode.internal.wire.BitReader;

/** Where one client says that it drew the entities which it predicts, by the tick of the command that it was making. */
public final class DrawnPlaces {
    private static final int CAPACITY_TICKS = 128;

    private final SequenceBuffer ticks = new SequenceBuffer(CAPACITY_TICKS);
    private final long[] places = new long[CAPACITY_TICKS * DrawnPlace.MAX_COUNT];

    /** One more than a packet holds means that the client left some out. */
    private final byte[] counts = new byte[CAPACITY_TICKS];

    /** Up to this tick the client told of none. */
    private final long emptyThroughTick;

    DrawnPlaces(long firstTick) {
        emptyThroughTick = firstTick - 1;
    }

    void read(BitReader in, long tick, int count, int dimensions) {
        int record = ticks.put(tick);
        counts[record] = (byte) count;
        long previous = 0;
        for (int i = 0; i < Math.min(count, DrawnPlace.MAX_COUNT); i++) {
            previous = DrawnPlace.read(in, previous, dimensions);
            places[record * DrawnPlace.MAX_COUNT + i] = previous;
        }
    }

    /** Whether the packet whose newest command was of this tick has come. */
    public boolean isKnown(long tick) {
        return tick <= emptyThroughTick || has(tick);
    }

    private boolean has(long tick) {
        return ticks.find(tick) != SequenceBuffer.ABSENT;
    }

    public int count(long tick) {
        return has(tick) ? Math.min(counts[ticks.find(tick)], DrawnPlace.MAX_COUNT) : 0;
    }

    public boolean leavesSomeOut(long tick) {
        return has(tick) && counts[ticks.find(tick)] > DrawnPlace.MAX_COUNT;
    }

    /** A {@link DrawnPlace}. */
    public long get(long tick, int index) {
        return places[ticks.find(tick) * DrawnPlace.MAX_COUNT + index];
    }
}
