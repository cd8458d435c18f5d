package dev.sidestep.ecs.internal.guard;

import org.agrona.concurrent.UnsafeBuffer;

/** Agrona's buffer under a name of our own, so that the browser's build can have a stand-in for it. */
public final class HeapBuffer extends UnsafeBuffer {
    HeapBuffer(int capacityBytes) {
        super(new byte[capacityBytes]);
    }
}
