package dev.sidestep.bench.server;

import java.lang.management.ManagementFactory;

/** Weighs what is alive. */
final class Heap {
    private Heap() {}

    static long usedBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
