package dev.sidestep.bench.codec;

/** Adds up the time of a server and that of its clients, as they take turns on one thread. */
final class SplitTimer {
    long serverNs;
    long clientNs;

    private long startNs;

    void start() {
        startNs = System.nanoTime();
    }

    void endServerTurn() {
        serverNs += lap();
    }

    void endClientTurn() {
        clientNs += lap();
    }

    private long lap() {
        long lapStartNs = startNs;
        start();
        return startNs - lapStartNs;
    }
}
