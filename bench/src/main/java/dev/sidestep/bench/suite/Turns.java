package dev.sidestep.bench.suite;

import dev.sidestep.bench.Allocation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs JMH's benchmark methods in turn, a tenth of a second each. A shared machine's speed can change by half from one
 * of JMH's forks to the next, which is more than most of the ratios that are wanted.
 */
final class Turns {
    private static final int WARM_UP_ROUNDS = 12;
    private static final int ROUNDS = 20;
    private static final long TURN_NS = 100_000_000;

    private Turns() {}

    /** Returns the cost of each benchmark, whose every call does this many operations. */
    static List<Cost> measure(int operationsPerCall, List<Consumer<Allocation>> benchmarks) {
        double[][] nanos = new double[benchmarks.size()][ROUNDS];
        double[][] bytes = new double[benchmarks.size()][ROUNDS];
        Allocation allocation = new Allocation();
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (int side = 0; side < benchmarks.size(); side++) {
                nanos[side][Math.max(0, round)] = nanosPerCall(benchmarks.get(side), allocation) / operationsPerCall;
                bytes[side][Math.max(0, round)] = (double) allocation.allocatedBytes;
            }
        }
        List<Cost> costs = new ArrayList<>();
        for (int side = 0; side < benchmarks.size(); side++) {
            costs.add(new Cost(Figure.of(nanos[side]), Figure.of(bytes[side])));
        }
        return costs;
    }

    private static double nanosPerCall(Consumer<Allocation> benchmark, Allocation allocation) {
        // The first call finds the caches full of the last turn's data.
        benchmark.accept(allocation);
        allocation.reset();
        long startNs = System.nanoTime();
        long elapsedNs = 0;
        int calls = 0;
        for (; elapsedNs < TURN_NS; calls++) {
            benchmark.accept(allocation);
            elapsedNs = System.nanoTime() - startNs;
        }
        return (double) elapsedNs / calls;
    }
}
