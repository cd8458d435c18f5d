package dev.sidestep.bench.server;

import org.jspecify.annotations.Nullable;

/** One playing of recorded traffic. It settles when it is made, and is then measured a {@link Stretch} at a time. */
public final class ServerRun implements AutoCloseable {
    /** How many stretches a run has. */
    public static final int STRETCHES = 10;

    private static final int STRETCH_TICKS = Traffic.MEASURED_TICKS / STRETCHES;

    private final Traffic traffic;
    private final Stopwatch stopwatch;
    private final RecordedClients clients;
    private @Nullable CrowdServer crowd;
    private int tick;

    private ServerRun(Traffic traffic, Stopwatch stopwatch, RecordedClients clients, int threads) {
        this.traffic = traffic;
        this.stopwatch = stopwatch;
        this.clients = clients;
        crowd = threads == 0 ? null : new CrowdServer(traffic.workload, clients, threads, stopwatch);
        play(Traffic.SETTLING_TICKS);
        // As in any server that has run for a while, the garbage of joining no longer lies among what stays.
        System.gc();
    }

    /** Plays it over UDP to a server, timed by the processor time of its thread. */
    public static ServerRun onLoopback(Traffic traffic) {
        Stopwatch stopwatch = new Stopwatch(false);
        return new ServerRun(traffic, stopwatch, RecordedClients.onLoopback(traffic.clients(), stopwatch), 1);
    }

    /** The same with no server: only the socket calls that one would make. */
    public static ServerRun ofBareSockets(Traffic traffic) {
        Stopwatch stopwatch = new Stopwatch(false);
        return new ServerRun(traffic, stopwatch, RecordedClients.onLoopback(traffic.clients(), stopwatch), 0);
    }

    private static ServerRun inMemory(Traffic traffic) {
        Stopwatch stopwatch = new Stopwatch(false);
        return new ServerRun(traffic, stopwatch, RecordedClients.inMemory(traffic.clients(), stopwatch), 1);
    }

    /** Plays it over UDP to a server with some threads, timed by the wall clock. */
    public static ServerRun ofThreads(Traffic traffic, int threads) {
        Stopwatch stopwatch = new Stopwatch(true);
        return new ServerRun(traffic, stopwatch, RecordedClients.onLoopback(traffic.clients(), stopwatch), threads);
    }

    /** The heap that a settled server holds for each client, with its mover and without the level. */
    public static double retainedBytesPerClient(Traffic traffic) {
        try (ServerRun run = inMemory(traffic)) {
            long heapBytes = Heap.usedBytes();
            run.closeServer();
            return (double) (heapBytes - Heap.usedBytes()) / traffic.clients();
        }
    }

    /** Plays the next stretch. After the last, it checks that the server has repeated the match, byte for byte. */
    public Stretch next() {
        // These ticks find the caches full of another run's data.
        play(CrowdServer.TICKS_PER_SNAPSHOT);
        Stretch stretch = play(STRETCH_TICKS - CrowdServer.TICKS_PER_SNAPSHOT);
        if (tick == traffic.ticks.size()
                && crowd != null
                && (crowd.cell.simulation().hash() != traffic.finalHash
                        || clients.deliveredHash() != traffic.sentHash())) {
            throw new IllegalStateException("the server did not repeat the recorded match");
        }
        return stretch;
    }

    private Stretch play(int ticks) {
        Stretch stretch = new Stretch();
        stretch.allocatedBytes = -Stopwatch.helpersAllocatedBytes();
        for (int end = tick + ticks; tick < end; tick++) {
            clients.beginTick(traffic.ticks.get(tick));
            long startNs = stretch.time(stopwatch, this::poll);
            if (crowd != null) {
                stretch.receiveNs += crowd.systemsStartNs - startNs;
                stretch.systemsNs += crowd.systemsEndNs - crowd.systemsStartNs;
            }
        }
        stretch.allocatedBytes += Stopwatch.helpersAllocatedBytes();
        return stretch;
    }

    private void poll() {
        if (crowd == null) {
            clients.callBare(traffic.ticks.get(tick));
        } else {
            crowd.server.poll(tick * CrowdServer.TICK_NS);
        }
    }

    private void closeServer() {
        // With the link closed first, no goodbyes pile up in it to be weighed.
        clients.close();
        if (crowd != null) {
            crowd.server.close();
            crowd = null;
        }
    }

    @Override
    public void close() {
        closeServer();
        clients.closeClients();
    }
}
