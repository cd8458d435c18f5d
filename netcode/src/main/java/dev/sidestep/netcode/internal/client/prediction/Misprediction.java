package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.engine.Difference;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Objects;

/** The two states that a snapshot showed to differ. They are put into words only if someone asks. Reused. */
public final class Misprediction {
    public long tick;
    public long entity;

    /** How far the rollback moved the entity, in fixed point. */
    public double distance;

    final int[] predicted;
    final int[] actual;
    long predictedMask;
    long actualMask;

    private final Schema schema;

    Misprediction(Schema schema) {
        this.schema = schema;
        predicted = new int[schema.laneCount()];
        actual = new int[schema.laneCount()];
    }

    /** Its "expected" is the server's value. */
    public Difference difference() {
        return Objects.requireNonNull(Difference.between(schema, entity, actualMask, actual, predictedMask, predicted));
    }
}
