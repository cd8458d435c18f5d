package dev.sidestep.bench;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.level.Level;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Mover-ticks a second: whole ticks of the {@link Crowd}, the bots' own time included.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class TickBenchmark {
    /** What one call of the benchmark does. */
    public static final int MOVER_TICKS = 100_000;

    private static final int TICK_RATE_HZ = 60;

    /** Long enough for the movers to have left their starts and met the walls. */
    private static final int SETTLING_TICKS = 2 * TICK_RATE_HZ;

    /** The rule sets, each at its own tick rate. */
    public enum Rules {
        ARENA,
        DOOM
    }

    /** Which rules move them. The Doom rules hold up to 50,000. */
    @Param("ARENA")
    public Rules rules = Rules.ARENA;

    /** How many movers there are: a divisor of 100,000. */
    @Param({"1000", "10000", "100000"})
    public int movers;

    /** How their ids lie over the level. */
    @Param({"BY_PLACE", "SHUFFLED"})
    public Crowd.Order order = Crowd.Order.BY_PLACE;

    @SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
    private Simulation simulation;

    /** Builds the level and lets the crowd get going. */
    @Setup
    public void gather() {
        if (movers <= 0 || MOVER_TICKS % movers != 0) {
            throw new IllegalArgumentException("movers must divide " + MOVER_TICKS + ", and " + movers + " does not");
        }
        Crowd crowd = new Crowd(movers);
        Level level = order == Crowd.Order.PACKED ? crowd.packedRoom() : crowd.level();
        simulation = rules == Rules.ARENA
                ? crowd.simulation(ArenaRules.builder(level).build(), TICK_RATE_HZ, order)
                : crowd.simulation(DoomRules.builder(level).build(), DoomRules.TICK_RATE_HZ, order);
        for (int tick = 0; tick < SETTLING_TICKS; tick++) {
            simulation.step();
        }
    }

    /** Runs as many ticks as make 100,000 mover-ticks. */
    @Benchmark
    @OperationsPerInvocation(MOVER_TICKS)
    public void moverTicks(Allocation allocation) {
        allocation.begin();
        for (int done = 0; done < MOVER_TICKS; done += movers) {
            simulation.step();
        }
        allocation.end();
    }
}
