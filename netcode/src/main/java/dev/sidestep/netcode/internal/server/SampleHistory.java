package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Shape;

/**
 * The recent samples of one entity for one circle. Every client in that circle takes its baselines from here. No baseline
 * reaches back past a teleport, so a sample's first value, the teleport count, is not stored.
 */
final class SampleHistory {
    private final int frameMask;
    Shape shape;
    int[] values = new int[0];
    int teleports;
    long capturedFrame;

    /** The last frame whose sample differs from the one captured before it. */
    long changedFrame;

    private int stride;
    private boolean empty;

    SampleHistory(int frames, Shape shape) {
        frameMask = frames - 1;
        this.shape = shape;
        restart(shape);
    }

    /** Forgets every sample, and takes a new shape. */
    void restart(Shape newShape) {
        shape = newShape;
        stride = shape.width() - 1;
        empty = true;
        capturedFrame = Long.MIN_VALUE;
        if (values.length < (frameMask + 1) * stride) {
            values = new int[(frameMask + 1) * stride];
        }
    }

    /**
     * Takes a new quantised shape but keeps the past, which lag compensation still needs. A lane that is new is taken to
     * have always had its present value.
     */
    void convert(Shape newShape, int row, Table table, int[] scratch) {
        Shape old = shape;
        int oldStride = stride;
        System.arraycopy(values, 0, scratch, 0, (frameMask + 1) * oldStride);
        restart(newShape);
        for (int i = 1; i < shape.width(); i++) {
            int oldIndex = old.indexOf(shape.lanes[i]);
            int present = shape.field(i).quantise(table.column(shape.lanes[i])[row]);
            for (int place = 0; place <= frameMask; place++) {
                values[offsetOf(place) + i] =
                        oldIndex == Shape.ABSENT ? present : scratch[place * oldStride - 1 + oldIndex];
            }
        }
    }

    /** What to add to a value's index in a sample, which is at least 1. */
    int offsetOf(long frame) {
        return ((int) frame & frameMask) * stride - 1;
    }

    void capture(long frame, int row, Schema schema, Table table, EarlierInputs earlierInputs) {
        int offset = offsetOf(frame);
        int previous = offsetOf(capturedFrame);
        boolean quantised = shape.isQuantised();
        int teleportsBefore = teleports;
        teleports = table.column(Identity.TELEPORTS_LANE)[row];
        int differences = teleports ^ teleportsBefore;
        for (int i = 1; i < shape.stateWidth; i++) {
            FieldSpec field = shape.field(i);
            int exact = table.column(shape.lanes[i])[row];
            if (!field.allows(exact)) {
                throw schema.outOfRange(shape.lanes[i], exact);
            }
            int value = quantised ? field.quantise(exact) : exact;
            differences |= value ^ values[previous + i];
            values[offset + i] = value;
        }
        for (int i = shape.stateWidth; i < shape.width(); i++) {
            int ticksBack = 1 + (i - shape.stateWidth) / shape.inputWidth;
            int value = shape.field(i).clamp(earlierInputs.get(ticksBack, shape.lanes[i], row));
            differences |= value ^ values[previous + i];
            values[offset + i] = value;
        }
        if (empty || differences != 0) {
            changedFrame = frame;
        }
        empty = false;
        capturedFrame = frame;
    }
}
