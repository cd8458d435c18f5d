package dev.sidestep.bench.server;

import java.util.Arrays;

/** One playing of recorded traffic, and the time that each of its measured ticks took. */
public final class ServerRun {
    /** The link under the server. */
    public enum Link {
        MEMORY,
        UDP
    }

    private final long[] tickNs = new long[Traffic.MEASURED_TICKS];
    private final long[] allocatedBytes = new long[Traffic.MEASURED_TICKS];
    private long receiveNs;
    private long systemsNs;
    private long helpersBytes;
    private long retainedBytes;

    private ServerRun() {}

    /** Plays it to a server, timed by the processor time of its thread. */
    public static ServerRun ofServer(Traffic traffic, Link link) {
        return ofServer(traffic, link, 1, new Stopwatch(false));
    }

    /** Plays it in memory to a server with some threads, timed by the wall clock. */
    public static ServerRun ofThreads(Traffic traffic, int threads) {
        return ofServer(traffic, Link.MEMORY, threads, new Stopwatch(true));
    }

    private static ServerRun ofServer(Traffic traffic, Link link, int threads, Stopwatch stopwatch) {
        ServerRun run = new ServerRun();
        RecordedClients recorded = open(traffic, link, stopwatch);
        long heapBytes = run.serve(traffic, recorded, threads, stopwatch);
        run.retainedBytes = heapBytes - Heap.usedBytes();
        recorded.closeClients();
        return run;
    }

    /** Returns the size of the heap while the server still stood. */
    private long serve(Traffic traffic, RecordedClients recorded, int threads, Stopwatch stopwatch) {
        CrowdServer crowd = new CrowdServer(traffic.workload, recorded, threads, stopwatch);
        for (int tick = 0; tick < traffic.ticks.size(); tick++) {
            if (tick == Traffic.SETTLING_TICKS) {
                // As in any server that has run for a while, the garbage of joining no longer lies among what stays.
                System.gc();
                helpersBytes = -Stopwatch.helpersAllocatedBytes();
            }
            recorded.beginTick(traffic.ticks.get(tick));
            long startBytes = stopwatch.allocatedBytes();
            long startNs = stopwatch.nowNs();
            crowd.server.poll(tick * CrowdServer.TICK_NS);
            if (note(tick, stopwatch, startNs, startBytes)) {
                receiveNs += crowd.systemsStartNs - startNs;
                systemsNs += crowd.systemsEndNs - crowd.systemsStartNs;
            }
        }
        helpersBytes += Stopwatch.helpersAllocatedBytes();
        if (crowd.cell.simulation().hash() != traffic.finalHash || recorded.deliveredHash() != traffic.sentHash()) {
            throw new IllegalStateException("the server did not repeat the recorded match");
        }
        long heapBytes = Heap.usedBytes();
        // With the link closed first, no goodbyes pile up in it to be weighed.
        recorded.close();
        crowd.server.close();
        return heapBytes;
    }

    /** Makes only the socket calls that the server would. */
    public static ServerRun ofBareSockets(Traffic traffic) {
        ServerRun run = new ServerRun();
        Stopwatch stopwatch = new Stopwatch(false);
        try (RecordedClients recorded = open(traffic, Link.UDP, stopwatch)) {
            for (int tick = 0; tick < traffic.ticks.size(); tick++) {
                recorded.beginTick(traffic.ticks.get(tick));
                long startBytes = stopwatch.allocatedBytes();
                long startNs = stopwatch.nowNs();
                recorded.callBare(traffic.ticks.get(tick));
                run.note(tick, stopwatch, startNs, startBytes);
            }
            recorded.closeClients();
        }
        return run;
    }

    private static RecordedClients open(Traffic traffic, Link link, Stopwatch stopwatch) {
        return link == Link.UDP
                ? RecordedClients.onLoopback(traffic.clients(), stopwatch)
                : RecordedClients.inMemory(traffic.clients(), stopwatch);
    }

    private boolean note(int tick, Stopwatch stopwatch, long startNs, long startBytes) {
        if (tick < Traffic.SETTLING_TICKS) {
            return false;
        }
        tickNs[tick - Traffic.SETTLING_TICKS] = stopwatch.nowNs() - startNs;
        allocatedBytes[tick - Traffic.SETTLING_TICKS] = stopwatch.allocatedBytes() - startBytes;
        return true;
    }

    /** The mean of a whole tick, from receiving to sending. */
    public double meanNs() {
        return Arrays.stream(tickNs).average().orElseThrow();
    }

    /** The time that this share of ticks stayed within. */
    public double percentileNs(int percent) {
        return Arrays.stream(tickNs).sorted().toArray()[(tickNs.length - 1) * percent / 100];
    }

    /** The mean of receiving, opening and buffering input. */
    public double receiveNs() {
        return (double) receiveNs / tickNs.length;
    }

    /** The mean of the systems. */
    public double systemsNs() {
        return (double) systemsNs / tickNs.length;
    }

    /** The mean of history, interest, encoding, sealing and sending. */
    public double snapshotsNs() {
        return meanNs() - receiveNs() - systemsNs();
    }

    /** The mean of the ticks that send snapshots, which are the slowest third. */
    public double snapshotTickNs() {
        return Arrays.stream(tickNs)
                .sorted()
                .skip(tickNs.length - tickNs.length / CrowdServer.TICKS_PER_SNAPSHOT)
                .average()
                .orElseThrow();
    }

    /** The mean allocation of a tick, on all of the server's threads. */
    public double allocatedBytes() {
        return (double) (Arrays.stream(allocatedBytes).sum() + helpersBytes) / allocatedBytes.length;
    }

    /** The heap that the server held at the end, with its movers and without its level. */
    public long retainedBytes() {
        return retainedBytes;
    }
}
