package dev.sidestep.bench;

import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Brief by default. The properties soak.seed, soak.seeds and soak.minutes set the first seed, how many and how long. */
class DepotSoakTest {
    static LongStream seeds() {
        long first = Long.getLong("soak.seed", 1);
        return LongStream.range(first, first + Long.getLong("soak.seeds", 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyInvariantHoldsThroughRandomFaults(long seed, @TempDir Path folder) {
        int round = 0;
        try (DepotSoak soak = new DepotSoak(seed)) {
            for (; round < 2 * Integer.getInteger("soak.minutes", 1); round++) {
                soak.storm(20, folder.resolve("storm.sidestep"));
                soak.calm();
            }
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("-Dsoak.seed=" + seed + " fails in round " + round + ": " + e, e);
        }
    }
}
