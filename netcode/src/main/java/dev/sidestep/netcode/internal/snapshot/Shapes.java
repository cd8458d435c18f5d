package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Schema;
import org.agrona.collections.Long2ObjectHashMap;

/** The shapes in use, each worked out once. */
public final class Shapes {
    /** The most ticks before a frame whose inputs ride with it. Before those, the previous frame's input is held. */
    public static final int MAX_EARLIER_TICKS = 3;

    /** Past this the cache starts again, so that a server cannot fill a client's memory with combinations. */
    private static final int MAX_CACHED = 1024;

    private final Schema schema;
    private final int earlierTicks;
    private final Long2ObjectHashMap<Shape> drawn = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Shape> simulated = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Shape> owned = new Long2ObjectHashMap<>();

    public Shapes(Schema schema, Cadence cadence) {
        this.schema = schema;
        earlierTicks = Math.min(cadence.ticksPerFrame() - 1, MAX_EARLIER_TICKS);
    }

    public Schema schema() {
        return schema;
    }

    public int earlierTicks() {
        return earlierTicks;
    }

    public Shape of(long mask, Audience circle) {
        Long2ObjectHashMap<Shape> cache =
                circle == Audience.EVERYONE ? drawn : circle == Audience.OWNER ? owned : simulated;
        Shape shape = cache.get(mask);
        if (shape == null) {
            if (cache.size() == MAX_CACHED) {
                cache.clear();
            }
            shape = new Shape(schema, mask, circle, earlierTicks);
            cache.put(mask, shape);
        }
        return shape;
    }
}
