package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an interest rule relies on: after a flush, several threads can read and cast rays at once. */
public class SharedReadsTest {
    public static final class Moved extends SimComponent {}

    @ParameterizedTest
    @MethodSource("dev.sidestep.movement.BodyIndexTest#ruleSets")
    void afterAFlushNoReadRunsAHookAndThreadsSeeTheSame(MovementRules rules) {
        Simulation simulation = Simulation.create(Game.builder()
                .module(rules)
                .components(Moved.class)
                .system(Phase.REACTION, Marker::new)
                .system(Phase.REACTION, Counter::new)
                .build());
        AtomicInteger hookCalls = simulation.system(Counter.class).hookCalls;
        for (int i = 0; i < 200; i++) {
            rules.spawn(simulation, SpawnPoint.ofFixed(Fixed.of(i % 20 * 50), Fixed.of(i / 20 * 50), 0));
        }

        Internals.of(simulation).entities().flush();
        assertThat(hookCalls).hasValue(200);
        CompletableFuture<List<Long>> other = CompletableFuture.supplyAsync(() -> readEverything(simulation, rules));
        List<Long> own = readEverything(simulation, rules);

        assertThat(own).isEqualTo(other.join()).isEqualTo(readEverything(simulation, rules));
        assertThat(hookCalls).hasValue(200);
    }

    private static List<Long> readEverything(Simulation simulation, MovementRules rules) {
        List<Long> answers = new ArrayList<>(List.of(simulation.hash()));
        RayCast ray = new RayCast();
        simulation.forEach(Body.class, body -> {
            int x = simulation.get(body, Movement.X);
            int y = simulation.get(body, Movement.Y);
            ray.aim(x, y, Fixed.ONE, y, x, Fixed.ONE).againstLevel(rules).againstBodies(simulation, body);
            answers.add(ray.entity());
            answers.add((long) simulation.system(Counter.class).runsOfBodies());
        });
        return answers;
    }

    /** Its hook leaves a change behind. */
    private static final class Marker extends SimSystem {
        Marker() {
            super(Aspect.all(Body.class));
        }

        @Override
        protected void process(Rows rows) {}

        @Override
        protected void overwritten(int row) {
            add(Moved.class, row);
        }
    }

    private static final class Counter extends SimSystem {
        final AtomicInteger hookCalls = new AtomicInteger();

        Counter() {
            super(Aspect.all(Moved.class));
        }

        int runsOfBodies() {
            return rowsWith(Body.class).runCount();
        }

        @Override
        protected void process(Rows rows) {}

        @Override
        protected void entered(int row) {
            hookCalls.incrementAndGet();
        }
    }
}
