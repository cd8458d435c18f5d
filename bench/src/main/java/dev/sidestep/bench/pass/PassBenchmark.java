package dev.sidestep.bench.pass;

import dev.sidestep.bench.Allocation;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for one {@link Pass} over all entities. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class PassBenchmark {
    private static final int CHECKED_PASSES = 20;

    /** Who holds the entities. */
    public enum Holder {
        SIDESTEP,
        ARRAYS,
        ARTEMIS,
        DOMINION,
        ASHLEY
    }

    /** Who holds the entities. */
    @Param
    public Holder holder = Holder.SIDESTEP;

    /** How many entities there are. */
    @Param({"10000", "100000"})
    public int entities;

    @SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
    private Pass pass;

    /** Creates the entities, and checks that the holder computes what plain arrays do. */
    @Setup
    public void create() {
        pass = switch (holder) {
            case SIDESTEP -> new SidestepPass(entities);
            case ARRAYS -> new ArraysPass(entities);
            case ARTEMIS -> new ArtemisPass(entities);
            case DOMINION -> new DominionPass(entities);
            case ASHLEY -> new AshleyPass(entities);
        };
        Pass reference = new ArraysPass(entities);
        for (int i = 0; i < CHECKED_PASSES; i++) {
            pass.run();
            reference.run();
        }
        if (pass.checksum() != reference.checksum()) {
            throw new IllegalStateException(holder + " computes something other than plain arrays do");
        }
        // A collection packs the peers' objects together, as in a game that has run for a while.
        System.gc();
    }

    /** Runs one pass. */
    @Benchmark
    public void pass(Allocation allocation) {
        allocation.begin();
        pass.run();
        allocation.end();
    }
}
