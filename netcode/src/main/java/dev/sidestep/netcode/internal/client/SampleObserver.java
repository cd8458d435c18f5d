package dev.sidestep.netcode.internal.client;

import dev.sidestep.netcode.internal.snapshot.Shape;

/** Sees every sample that a client decodes. */
public interface SampleObserver {
    void decoded(long entity, long tick, Shape shape, int[] values, int offset);
}
