package dev.sidestep.demo.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BotTest {
    static Stream<Level> levels() {
        return Stream.of(Levels.arena(), Levels.lobby());
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 35, 60, 128})
    void jumpsAboutEveryThreeSecondsAndDodgesAboutEveryTwo(int hz) {
        Level field = Level.builder()
                .room(0, 256, Outline.rectangle(-900, -900, 900, 900))
                .build();
        MovementRules rules = ArenaRules.builder(field).build();
        Simulation simulation =
                Simulation.create(Game.builder().tickRateHz(hz).module(rules).build());
        long body = rules.spawn(simulation, SpawnPoint.ofFixed(0, 0, 0));
        int[] jumpsAndDodges = new int[2];
        simulation.addEventListener(event -> {
            jumpsAndDodges[0] += event.is(MovementEvents.JUMPED) ? 1 : 0;
            jumpsAndDodges[1] += event.is(MovementEvents.DODGED) ? 1 : 0;
        });
        Bot bot = new Bot(1, hz);

        for (int tick = 0; tick < 300 * hz; tick++) {
            bot.tick((input, value) -> simulation.set(body, input, value));
            simulation.step();
        }

        assertThat(jumpsAndDodges[0]).isBetween(80, 115);
        assertThat(jumpsAndDodges[1]).isBetween(125, 170);
    }

    @Test
    void itsKeysFollowFromItsSeed() {
        assertThat(keys(7)).isEqualTo(keys(7)).isNotEqualTo(keys(8));
    }

    @ParameterizedTest
    @MethodSource("levels")
    void botsStartInTheClearAndReachEveryHeightOfABuiltInLevel(Level level) {
        MovementRules rules = ArenaRules.builder(level).build();
        Simulation simulation = Simulation.create(Game.builder().module(rules).build());
        List<Runnable> players = new ArrayList<>();
        Set<Integer> visited = new HashSet<>();
        for (SpawnPoint point : level.spawnPoints()) {
            long body = rules.spawn(simulation, point);
            simulation.step();
            assertThat(simulation.get(body, Movement.X)).isEqualTo(point.x());
            assertThat(simulation.get(body, Movement.Y)).isEqualTo(point.y());
            Bot bot = new Bot(body, 60);
            players.add(() -> {
                bot.tick((input, value) -> simulation.set(body, input, value));
                visited.add(rules.sectorAt(simulation.get(body, Movement.X), simulation.get(body, Movement.Y)));
            });
        }

        for (int tick = 0; tick < 90 * 60; tick++) {
            players.forEach(Runnable::run);
            simulation.step();
        }

        assertThat(visited).doesNotContain(Sector.NONE);
        assertThat(visited.stream().map(level.sectors()::get)).containsAll(level.sectors());
    }

    private static List<Integer> keys(long seed) {
        List<Integer> values = new ArrayList<>();
        Bot bot = new Bot(seed, 60);
        for (int tick = 0; tick < 200; tick++) {
            bot.tick((input, value) -> values.add(value));
        }
        return values;
    }
}
