package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.netcode.internal.codec.SampleLayout;

/** Sees every sample that a client decodes. */
public interface SampleObserver {
    void decoded(long entity, long tick, SampleLayout layout, int[] values, int offset);
}
