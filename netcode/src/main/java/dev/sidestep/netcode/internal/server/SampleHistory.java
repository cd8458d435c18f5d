package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Shape;

/** The recent samples of one entity for one circle. Every client in that circle takes its baselines from here. */
final class SampleHistory {
    private final int frameMask;
    Shape shape;
    int[] values = new int[0];
    long capturedFrame;

    /** The last frame whose sample differs from the one captured before it. */
    long changedFrame;

    private boolean empty;

    SampleHistory(int frames, Shape shape) {
        frameMask = frames - 1;
        this.shape = shape;
        restart(shape);
    }

    /** Forgets every sample, and takes a new shape. */
    void restart(Shape newShape) {
        shape = newShape;
        empty = true;
        capturedFrame = Long.MIN_VALUE;
        if (values.length < (frameMask + 1) * shape.width()) {
            values = new int[(frameMask + 1) * shape.width()];
        }
    }

    int offsetOf(long frame) {
        return ((int) frame & frameMask) * shape.width();
    }

    void capture(long frame, int row, Schema schema, Table table, EarlierInputs earlierInputs) {
        int offset = offsetOf(frame);
        int previous = offsetOf(capturedFrame);
        boolean quantised = shape.isQuantised();
        int differences = 0;
        for (int i = 0; i < shape.stateWidth; i++) {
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
