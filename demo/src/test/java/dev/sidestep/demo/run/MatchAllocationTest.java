package dev.sidestep.demo.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.transport.LinkConditions;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchAllocationTest {
    private static final int WARM_UP_TICKS = 600;
    private static final int ROUND_TICKS = 300;
    private static final int MAX_ROUNDS = 20;

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /** The best round counts, since the compiler allocates a little on this thread while it settles. */
    @ParameterizedTest
    @CsvSource({"arena, INTERPOLATE", "arena, SIMULATE", "doom, INTERPOLATE", "doom, SIMULATE"})
    void tickingRollingBackEncodingAndDecodingAllocateNothing(String rules, RemoteMode mode) {
        World world = rules.equals("doom")
                ? new World(DoomRules.builder(Levels.arena()).contact(false).build(), 35, 17, 2)
                : new World(ArenaRules.builder(Levels.arena()).contact(false).build(), 60, 30, 2);
        LinkConditions link = LinkConditions.PERFECT
                .withRoundTrip(Duration.ofMillis(150))
                .withJitter(Duration.ofMillis(20))
                .withLossPercent(5);
        try (Match match = new Match(new Match.Settings(world, 4, link, mode, true, 0, 1))) {
            match.join();
            match.play(WARM_UP_TICKS);
            long leastBytes = Long.MAX_VALUE;
            for (int round = 0; round < MAX_ROUNDS && leastBytes > 0; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                match.play(ROUND_TICKS);
                leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }

            assertThat(leastBytes).isZero();
            assertThat(match.report().toJson())
                    .contains("\"connected\":4,", "\"stalledPercent\":0,")
                    .containsPattern("\"replayedTicks\":\\d{4}");
        }
    }
}
