package dev.sidestep.bench.server;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** This thread's time and allocation, less what was spent while it was paused. */
final class Stopwatch {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final boolean byWallClock;
    private long pausedNs;
    private long pausedBytes;

    /** @param byWallClock whether to take elapsed time, as work on several threads needs, and not processor time */
    Stopwatch(boolean byWallClock) {
        this.byWallClock = byWallClock;
    }

    long nowNs() {
        return (byWallClock ? System.nanoTime() : threads.getCurrentThreadCpuTime()) - pausedNs;
    }

    long allocatedBytes() {
        return threads.getCurrentThreadAllocatedBytes() - pausedBytes;
    }

    /** Runs something that is not to be counted. */
    void without(Runnable work) {
        long startNs = nowNs();
        long startBytes = allocatedBytes();
        work.run();
        pausedBytes += allocatedBytes() - startBytes;
        pausedNs += nowNs() - startNs;
    }
}
