package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Schema;

/** An entity that the game has been told of, and how it is being shown. Reused. */
final class Figure {
    final Motion motion;
    long id;

    /** Whether prediction has its row. Otherwise it is played from its replica. */
    boolean predicted;

    // What it had when its leg was last set.
    long mask;
    int teleports;

    // The sample that it plays from. That may have left the replica's ring, if it has long been at rest.
    long sampleFrame;
    boolean resting;

    /** Whose fields its row may hold. */
    Audience circle = Audience.OWNER;

    final int[] sample;

    /** How each lane was changing on the way to that sample, for when no later one comes. */
    final double[] trendPerTick;

    /** Whether systems run on it between samples. Otherwise it is interpolated. */
    boolean simulated;

    /** Whether its leg runs on past the last sample. */
    boolean extrapolating;

    int fittedVersion;
    long simulatedThroughTick;
    boolean snapped;

    Figure(Schema schema, int[] blendedLanes) {
        motion = new Motion(schema, blendedLanes);
        sample = new int[schema.laneCount()];
        trendPerTick = new double[schema.laneCount()];
    }

    /** From now on its leg is a guess, which the next sample need not meet. */
    void forgetSample() {
        sampleFrame = Replica.NO_FRAME;
        simulated = false;
        extrapolating = true;
    }
}
