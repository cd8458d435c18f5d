package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.EventLog;
import dev.sidestep.ecs.internal.FieldSpec;

/**
 * An event as it is delivered. Its source, type, tick and ordinal identify it on every peer. The object is reused, so
 * it is valid only during the call that received it.
 */
public final class Event {
    private EventLog log;
    private int index;
    private long tick;
    private boolean predicted;

    Event(EventLog log) {
        this.log = log;
    }

    void point(EventLog log, int index, long tick, boolean predicted) {
        this.log = log;
        this.index = index;
        this.tick = tick;
        this.predicted = predicted;
    }

    /** Whether the event is of this type. */
    @SuppressWarnings("ReferenceEquality") // A type is one constant.
    public boolean is(EventType type) {
        return log.type(index) == type.declaration;
    }

    /** The entity that emitted it, which may be gone by now. */
    public long source() {
        return log.source(index);
    }

    /** The tick in which it was emitted. */
    public long tick() {
        return tick;
    }

    /** How many events of this type the source had emitted earlier in the same tick. */
    public int ordinal() {
        return log.ordinal(index);
    }

    /** Whether it comes from prediction, so that it will later be confirmed or withdrawn. */
    public boolean isPredicted() {
        return predicted;
    }

    /** The raw value of one of its fields. */
    public int get(Field field) {
        return log.payload(index, log.type(index).offsetOf(field.spec));
    }

    /** The value of one of its 64-bit fields. */
    public long get(LongField field) {
        int offset = log.type(index).offsetOf(field.spec);
        return FieldSpec.joinLanes(log.payload(index, offset), log.payload(index, offset + 1));
    }

    @Override
    public String toString() {
        return log.type(index).name() + " of entity " + EntityIds.describe(source()) + " at tick " + tick;
    }
}
