package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Brief by default. The properties soak.seed, soak.seeds and soak.minutes set the first seed, how many and how long. */
class SoakTest {
    static LongStream seeds() {
        long first = Long.getLong("soak.seed", 1);
        return LongStream.range(first, first + Long.getLong("soak.seeds", 2));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyInvariantHoldsThroughRandomFaults(long seed, @TempDir Path folder) {
        Soak soak = new Soak(seed, folder);
        try {
            for (int round = 0; round < 2 * Integer.getInteger("soak.minutes", 1); round++) {
                soak.storm(20_000);
                soak.calm(10_000);
            }
            soak.end();
            assertThat(soak.stepper.audit.checkedStates()).isGreaterThan(1000);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "-Dsoak.seed=" + seed + " fails at " + soak.stepper.nowNs / 1_000_000 + " ms: " + e, e);
        }
    }
}
