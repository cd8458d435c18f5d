package dev.sidestep.demo.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.demo.game.Match.Person;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.netcode.status.Counter;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    @ParameterizedTest
    @ValueSource(strings = {"arena", "doom"})
    void withoutContactPredictionIsNeverCorrected(String rules) {
        Match match = new Match(Arena.builder(Match.rules(rules, false)).npcs(4));
        Person person = match.join("bot", 100);
        person.playAsBot(1);

        match.runMillis(15_000);

        assertThat(match.server.count(Counter.INPUT_TICKS))
                .isGreaterThan(14L * match.world().game().tickRateHz());
        assertThat(match.server.count(Counter.LATE_INPUTS)).isZero();
        assertThat(person.client.count(Counter.SNAPSHOTS)).isGreaterThan(200);
        assertThat(person.client.count(Counter.AVATAR_CORRECTIONS)).isZero();
        assertThatThrownBy(() -> match.world().has(person.client.avatar(), Weapon.class))
                .hasMessageContaining("Weapon is not a component of this game");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arena", "doom"})
    void npcsRoamShootAndOftenMiss(String rules) {
        Match match = new Match(Arena.builder(Match.rules(rules, true)).npcs(6).seed(1));
        Map<EventType, Integer> counts = new HashMap<>();
        List<EventType> types = List.of(GameEvents.SHOT, GameEvents.BURST, GameEvents.KILLED, MovementEvents.DODGED);
        match.world()
                .addEventListener(
                        event -> types.stream().filter(event::is).forEach(type -> counts.merge(type, 1, Integer::sum)));
        Map<Long, Set<Integer>> squares = new HashMap<>();

        for (int second = 0; second < 60; second++) {
            match.runMillis(1000);
            match.world()
                    .forEach(
                            Body.class,
                            npc -> squares.computeIfAbsent(npc, unused -> new HashSet<>())
                                    .add((match.world().get(npc, Movement.X) >> 24) * 256
                                            + (match.world().get(npc, Movement.Y) >> 24)));
        }
        assertThat(squares.values())
                .hasSize(6)
                .allSatisfy(visited -> assertThat(visited).hasSizeGreaterThan(15));
        assertThat(counts.getOrDefault(GameEvents.BURST, 0)).isPositive();
        assertThat(counts.getOrDefault(GameEvents.KILLED, 0))
                .isBetween(3, counts.getOrDefault(GameEvents.SHOT, 0) * 2 / 3);
        assertThat(counts.containsKey(MovementEvents.DODGED)).isEqualTo(rules.equals("arena"));
    }

    @Test
    void theSeedDecidesTheMatch() {
        assertThat(hashAfterPlay(1)).isEqualTo(hashAfterPlay(1)).isNotEqualTo(hashAfterPlay(2));
    }

    private static long hashAfterPlay(long seed) {
        Match match =
                new Match(Arena.builder(Match.rules("arena", true)).npcs(8).seed(seed));
        match.join("bot", 50).playAsBot(1);
        match.runMillis(8000);
        return match.world().hash();
    }

    @Test
    void morePlayersThanSpawnPointsDoNotOverlap() {
        Simulation world = new Match(Arena.builder(Match.rules("doom", true)).npcs(64)).world();
        List<Long> bodies = new ArrayList<>();
        world.forEach(Body.class, bodies::add);

        assertThat(bodies).hasSize(64);
        for (long one : bodies) {
            assertThat(bodies)
                    .filteredOn(other -> Math.abs(world.get(one, Movement.X) - world.get(other, Movement.X))
                                    < Fixed.of(32)
                            && Math.abs(world.get(one, Movement.Y) - world.get(other, Movement.Y)) < Fixed.of(32))
                    .containsExactly(one);
        }
    }

    @Test
    void ticksWithoutAKillAllocateNothing() {
        Match match = new Match(Arena.builder(Match.rules("arena", true)).npcs(8));
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        match.runMillis(30_000);
        long least = Long.MAX_VALUE;

        for (int round = 0; round < 20; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            match.runMillis(2000);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }
}
