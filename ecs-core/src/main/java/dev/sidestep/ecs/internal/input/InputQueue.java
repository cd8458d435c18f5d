package dev.sidestep.ecs.internal.input;

import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.FieldSpec.Source;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Carries input from the threads of devices to the thread that ticks. Key changes go in order through a ring buffer. */
public final class InputQueue {

    private final Schema schema;
    private final KeyChanges keyChanges;
    private final AtomicIntegerArray latest;
    private final AtomicBoolean overflowed = new AtomicBoolean();
    private final InputMerger merger;

    private boolean reserved;

    public InputQueue(Schema schema) {
        this.schema = schema;
        merger = new InputMerger(schema, 1);
        keyChanges = new KeyChanges(merger);
        latest = new AtomicIntegerArray(schema.inputCount());
        for (int input = 0; input < schema.inputCount(); input++) {
            latest.set(input, schema.inputField(input).initial());
        }
    }

    public Schema schema() {
        return schema;
    }

    /** Says that a client takes the commands, so that nothing else may. */
    public void reserve() {
        reserved = true;
    }

    public boolean isReserved() {
        return reserved;
    }

    /** The place of an input field in a command. */
    public int indexOf(FieldSpec field) {
        int lane = schema.lane(field);
        for (int input = 0; input < schema.inputCount(); input++) {
            if (schema.inputLane(input) == lane) {
                return input;
            }
        }
        throw new IllegalArgumentException(
                schema.laneName(lane) + " is not an input: declare it with Field.button, Field.axis or asInput");
    }

    public int latest(int input) {
        return latest.get(input);
    }

    /** Called on any thread. The lock gives the ring buffer the single writer that it needs. */
    public synchronized void set(int input, int requested) {
        FieldSpec field = schema.inputField(input);
        if (!field.allows(requested)) {
            throw schema.outOfRange(schema.inputLane(input), requested);
        }
        int value = field.clamp(field.quantise(requested));
        if (latest.getAndSet(input, value) == value || field.source() != Source.KEY) {
            return;
        }
        // Each key still ends at its latest value, since the next tick then reads them all.
        if (!keyChanges.offer(input, value)) {
            overflowed.set(true);
        }
    }

    /** Called once a tick, on the thread that ticks. */
    public void sample(int[] command) {
        keyChanges.drain();
        boolean lostKeyChanges = overflowed.getAndSet(false);
        for (int input = 0; input < schema.inputCount(); input++) {
            if (lostKeyChanges || schema.inputField(input).source() != Source.KEY) {
                merger.offer(input, latest.get(input));
            }
        }
        merger.next(command);
    }
}
