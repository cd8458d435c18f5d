package dev.sidestep.bench.server;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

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

    /** What the helper threads of all open servers have allocated. */
    static long helpersAllocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
                .filter(thread -> thread != null && thread.getThreadName().startsWith("sidestep-helper"))
                .mapToLong(thread -> threads.getThreadAllocatedBytes(thread.getThreadId()))
                .sum();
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
