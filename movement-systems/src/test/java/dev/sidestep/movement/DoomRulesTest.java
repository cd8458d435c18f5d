package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoomRulesTest {
    @Test
    void aStepOf24IsClimbedAndOneOf25Blocks() {
        Stage stage = stage(Stage.hall()
                .platform(24, Outline.rectangle(100, -500, 900, 500))
                .platform(49, Outline.rectangle(300, -400, 800, 400)));
        Stage.Mover player = stage.spawn(0, 0, 0).run();
        stage.tick(60);

        assertThat(player.z()).isEqualTo(24);
        assertThat(player.x()).isBetween(283.0, 284.0);
        assertThat(player.get(PrivateFields.SLIDE_CONTACTS)).isOne();
    }

    @Test
    void anOpeningOf56AdmitsAndOneOf55DoesNotUnlessTheBodyIsSmaller() {
        Stage stage = stage(Stage.hall()
                .room(0, 56, Outline.rectangle(100, -500, 300, 500))
                .room(0, 55, Outline.rectangle(300, -500, 400, 500)));
        Stage.Mover player = stage.spawn(0, 0, 0).run();
        Stage.Mover small =
                stage.spawn(0, 100, 0).set(Body.HEIGHT, Fixed.of(55)).run();
        stage.tick(60);

        assertThat(player.x()).isBetween(283.0, 284.0);
        assertThat(small.x()).isGreaterThan(400);
    }

    @Test
    void aFallStartsATicLateAndDropsTwoThenThreeThenFour() {
        Stage stage = stage(Stage.hall().platform(12, Outline.rectangle(-50, -50, 50, 50)));
        List<Integer> landings =
                stage.listenTo(MovementEvents.LANDED, event -> event.get(MovementEvents.FALL_SPEED) / Fixed.ONE);
        Stage.Mover player = stage.spawn(0, 0, 0).run();
        List<Double> heights = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            stage.tick(1);
            if (!player.isGrounded()) {
                heights.add(player.z());
            }
        }

        assertThat(heights).containsExactly(12.0, 10.0, 7.0, 3.0);
        assertThat(landings).containsExactly(5);
    }

    @Test
    void aCeilingStopsABodyThatTheGameThrowsUpward() {
        Stage stage = stage(Stage.hall());
        Stage.Mover player = stage.spawn(0, 0, 0).set(Movement.VELOCITY_Z, Fixed.of(500));
        stage.tick(1);

        assertThat(player.z()).isEqualTo(512 - 56);
        assertThat(player.get(Movement.VELOCITY_Z)).isZero();
    }

    @Test
    void inputBeyondTheCommandLimitGainsNothing() {
        assertThat(speedAtFullInput(doom(Stage.hall()))).isCloseTo(15.10, within(0.01));
        assertThat(speedAtFullInput(doom(Stage.hall()).commandLimit(127))).isEqualTo(30 * 0.90625);
        assertThatThrownBy(() -> doom(Stage.hall()).commandLimit(0)).hasMessage("commandLimit must be 1 to 128, not 0");
    }

    @Test
    void bodiesBlockEachOtherUnlessContactIsOff() {
        assertThat(gapAfterRunningHeadOn(doom(Stage.hall()))).isBetween(32.0, 48.0);
        assertThat(gapAfterRunningHeadOn(doom(Stage.hall()).contact(false))).isLessThan(-400);
    }

    @Test
    void bodiesOnOneSpawnPointWalkApartUnlessStuckAsInDoom() {
        assertThat(distanceFromASharedSpawn(doom(Stage.hall()))).isGreaterThan(100);
        assertThat(distanceFromASharedSpawn(doom(Stage.hall()).escapeOverlaps(false)))
                .isZero();
    }

    @Test
    void theWidestLevelPlaysToItsFarCornerAndAWiderOneIsRefused() {
        Stage stage = stage(Level.builder().room(0, 128, Outline.rectangle(-32500, 0, 0, 32500)));
        Stage.Mover northEast = stage.spawn(-200, 32300, 45).run();
        Stage.Mover southWest = stage.spawn(-32300, 200, 225).run();
        stage.tick(60);

        assertThat(List.of(-northEast.x(), 32500 - northEast.y(), southWest.x() + 32500, southWest.y()))
                .allSatisfy(distance -> assertThat(distance).isBetween(16.0, 32.0));
        assertThatThrownBy(() -> stage(Level.builder().room(0, 128, Outline.rectangle(-20000, 0, 20000, 100))))
                .hasMessage("the level is 40000 units across; the Doom rules reach 32500");
        assertThatThrownBy(() -> stage(Level.builder().room(0, 128, Outline.rectangle(0, -32768, 100, -32000))))
                .hasMessage("the level is 32768 units from the origin; the Doom rules reach 32500");
    }

    @Test
    void aBodyRunsOnAsTheWorldGrowsAroundIt() {
        Stage stage = stage(doom(Stage.hall()).contact(false));
        Stage.Mover first = stage.spawn(-1900, 0, 0).run();
        for (int tick = 0; tick < 100; tick++) {
            for (int i = 0; i < 20; i++) {
                stage.spawn(0, 500, 0);
            }
            stage.tick(1);
        }

        assertThat(first.units(Movement.VELOCITY_X)).isCloseTo(15.10, within(0.01));
        assertThat(first.x()).isCloseTo(-394.5, within(0.5));
    }

    @Test
    void everythingRememberedIsRolledBack() {
        MovementRules rules = DoomRules.builder(obstacleCourse()).build();
        List<RandomPlayers> players = new ArrayList<>();
        RollbackCheck.builder(Game.builder().module(rules).build())
                .ticks(200)
                .eachTick(simulation -> {
                    if (players.isEmpty()) {
                        players.add(new RandomPlayers(rules, simulation, 8, 1));
                    }
                    players.get(0).steer();
                })
                .run();
    }

    @Test
    void aTickAllocatesNothing() {
        MovementRules rules = DoomRules.builder(obstacleCourse()).build();
        Simulation simulation = Simulation.create(Game.builder().module(rules).build());
        RandomPlayers players = new RandomPlayers(rules, simulation, 8, 2);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // The least of several rounds, since the first fill buffers and the JIT allocates when it deoptimises.
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            players.play(1000);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    static Level obstacleCourse() {
        return Level.builder()
                .room(0, 256, Outline.regular(7, 0, 0, 400))
                .platform(20.5, Outline.rectangle(-60, -60, 60, 60))
                .pillar(Outline.regular(5, 200, 0, 40))
                .fence(-100, 150, 100, 200)
                .trigger(9, -150, -200, -150, 200)
                .thing(0, -200, 20)
                .spawnPoint(-250, 0, 0)
                .spawnPoint(0, 0, 33)
                .build();
    }

    private static double speedAtFullInput(DoomRules.Builder rules) {
        Stage stage = stage(rules);
        Stage.Mover player = stage.spawn(-1900, 0, 0).set(Input.FORWARD, 127);
        stage.tick(100);
        return player.units(Movement.VELOCITY_X);
    }

    private static double gapAfterRunningHeadOn(DoomRules.Builder rules) {
        Stage stage = stage(rules);
        Stage.Mover west = stage.spawn(-100, 0, 0).run();
        Stage.Mover east = stage.spawn(100, 0, 180).run();
        stage.tick(40);
        return east.x() - west.x();
    }

    private static double distanceFromASharedSpawn(DoomRules.Builder rules) {
        Stage stage = stage(rules);
        stage.spawn(0, 0, 0);
        Stage.Mover leaver = stage.spawn(0, 0, 0).run();
        stage.tick(20);
        return leaver.x();
    }

    private static DoomRules.Builder doom(Level.Builder level) {
        return DoomRules.builder(level.build());
    }

    private static Stage stage(Level.Builder level) {
        return stage(doom(level));
    }

    private static Stage stage(DoomRules.Builder rules) {
        return new Stage(rules.build(), DoomRules.TICK_RATE_HZ);
    }
}
