package dev.sidestep.bench.server;

import java.util.ArrayList;
import java.util.List;

/** The measurements of some ticks in a row, a whole number of snapshots long. */
public final class Stretch {
    private final List<Long> tickNs = new ArrayList<>();
    long receiveNs;
    long systemsNs;
    long allocatedBytes;

    Stretch() {}

    /** Runs one more tick, and returns when on the stopwatch it began. */
    long time(Stopwatch stopwatch, Runnable tick) {
        long startBytes = stopwatch.allocatedBytes();
        long startNs = stopwatch.nowNs();
        tick.run();
        long elapsedNs = stopwatch.nowNs() - startNs;
        allocatedBytes += stopwatch.allocatedBytes() - startBytes;
        tickNs.add(elapsedNs);
        return startNs;
    }

    /** The time of each tick, from receiving to sending. */
    public List<Long> tickNs() {
        return List.copyOf(tickNs);
    }

    /** The mean of a whole tick. */
    public double meanNs() {
        return tickNs.stream().mapToLong(Long::longValue).average().orElseThrow();
    }

    /** The mean of receiving, opening and buffering input. */
    public double receiveNs() {
        return (double) receiveNs / tickNs.size();
    }

    /** The mean of the systems. */
    public double systemsNs() {
        return (double) systemsNs / tickNs.size();
    }

    /** The mean of history, interest, encoding, sealing and sending. */
    public double snapshotsNs() {
        return meanNs() - receiveNs() - systemsNs();
    }

    /** What all the ticks allocated, on all of the server's threads. */
    public long allocatedBytes() {
        return allocatedBytes;
    }
}
