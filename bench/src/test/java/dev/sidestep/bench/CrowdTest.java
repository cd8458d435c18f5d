package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrowdTest {
    @ParameterizedTest
    @CsvSource({"1000, false", "10000, false", "1000, true"})
    void atLeastAFifthOfMoverTicksTouchSomething(int movers, boolean isDoom) {
        Crowd crowd = new Crowd(movers);
        Simulation simulation = isDoom
                ? crowd.simulation(DoomRules.builder(crowd.level()).build(), 35, Crowd.Order.BY_PLACE)
                : crowd.simulation(ArenaRules.builder(crowd.level()).build(), 60, Crowd.Order.BY_PLACE);
        LongSummaryStatistics touching = new LongSummaryStatistics();

        for (int tick = 0; tick < 240; tick++) {
            simulation.step();
            if (tick >= 120) {
                simulation.forEach(
                        Slide.class,
                        mover -> touching.accept(Math.min(1, simulation.get(mover, PrivateFields.SLIDE_CONTACTS))));
            }
        }

        // A crowd that is stuck fast would touch something in every tick.
        assertThat(touching.getAverage()).isStrictlyBetween(0.2, 0.8);
    }

    @Test
    void moversStartApartInTheClearAndCentredOnTheOrigin() {
        Crowd crowd = new Crowd(1024);
        MovementRules rules = ArenaRules.builder(crowd.level()).build();
        Simulation idle = Simulation.create(Game.builder().module(rules).build());
        List<SpawnPoint> starts = crowd.starts(Crowd.Order.SHUFFLED);
        List<Long> movers =
                starts.stream().map(start -> rules.spawn(idle, start)).toList();

        idle.step();

        assertThat(movers.stream()
                        .map(mover -> SpawnPoint.ofFixed(idle.get(mover, Movement.X), idle.get(mover, Movement.Y), 0)))
                .containsExactlyElementsOf(starts);
        assertThat(starts.stream()
                        .mapToLong(start -> (long) start.x() + start.y())
                        .sum())
                .isZero();
    }
}
