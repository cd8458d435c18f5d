package dev.sidestep.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Counts every byte that the measured code allocates in an iteration. JMH's own profiler would add those of JMH. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Allocation {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** JMH reports this under its name. */
    public long allocatedBytes;

    /** Starts an iteration. */
    @Setup(Level.Iteration)
    public void reset() {
        allocatedBytes = 0;
    }

    /** Comes before the measured code. */
    public void begin() {
        allocatedBytes -= THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Comes after it. */
    public void end() {
        allocatedBytes += THREADS.getCurrentThreadAllocatedBytes();
    }
}
