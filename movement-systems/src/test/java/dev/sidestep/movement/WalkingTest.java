package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.Stage.Flight;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WalkingTest {
    private static Outline eastOf(double x) {
        return Outline.rectangle(x, -2000, 2000, 2000);
    }

    @Test
    void reachesGroundSpeedInAFifthOfASecondInAnyDirectionAndBrakesInEighteenUnits() {
        Stage stage = new Stage(Stage.hall());
        Mover straight = stage.spawn(0, 0, 0).run();
        Mover diagonal = stage.spawn(0, -500, 45).run().set(Input.SIDE, 1);

        stage.tick(11);
        assertThat(straight.speed()).isLessThan(399);
        stage.tick(1);
        assertThat(straight.speed()).isCloseTo(400, within(0.01));
        assertThat(diagonal.x()).isEqualTo(straight.x());

        double released = straight.x();
        straight.set(Input.FORWARD, 0);
        stage.tick(15);
        assertThat(straight.speed()).isZero();
        assertThat(straight.x() - released).isCloseTo(18, within(0.5));
    }

    @ParameterizedTest
    @CsvSource({"20, 14", "60, 42", "128, 88"})
    void aJumpIsAsHighAtAnyTickRate(int hz, int ticks) {
        Stage stage = new Stage(ArenaRules.builder(Stage.hall().build()), hz);
        List<Long> jumps = stage.listenTo(MovementEvents.JUMPED, event -> event.tick());
        List<Long> landings = stage.listenTo(MovementEvents.LANDED, event -> event.tick());
        Mover jumper = stage.spawn(0, 0, 0);

        jumper.tap(Input.JUMP, 1);

        assertThat(jumper.land().peak()).isCloseTo(55.6, within(0.05));
        assertThat(jumps).containsExactly(1L);
        assertThat(landings).containsExactly((long) ticks);
    }

    @Test
    void keysInTheAirAccelerateGentlyAndNeverPastGroundSpeed() {
        Stage stage = new Stage(ArenaRules.builder(Stage.hall().build()).set(ArenaSetting.GRAVITY, 300), 60);
        Mover jumper = stage.spawn(0, 0, 0).run();

        jumper.tap(Input.JUMP, 1);
        stage.tick(29);
        assertThat(jumper.speed()).isCloseTo(537.6 / 2, within(0.1));
        stage.tick(60);
        assertThat(jumper.isGrounded()).isFalse();
        assertThat(jumper.speed()).isCloseTo(400, within(0.01));
    }

    @Test
    void aFallStopsGainingAtTerminalSpeed() {
        Stage stage = new Stage(Level.builder().room(-30_000, 30_000, Outline.rectangle(-99, -99, 99, 99)));
        Mover faller = stage.spawn(0, 0, 0);
        stage.bodies().teleport(faller.entity, 0, 0, Fixed.of(29_000));
        stage.tick(300);
        double before = faller.z();

        stage.tick(60);

        assertThat(before - faller.z()).isCloseTo(2500, within(10.0));
    }

    @ParameterizedTest
    @CsvSource({
        "a full step, 24, 512, true",
        "a step too high, 24.001, 512, false",
        "an opening of the body's height, 0, 56, true",
        "an opening too low, 0, 55.999, false",
        "a step under a low lintel, 16, 70, false",
        "a shut door, 8, 8, false",
    })
    void passesOnlyWhereItFits(String situation, double floor, double ceiling, boolean passes) {
        Stage stage = new Stage(Stage.hall().room(floor, ceiling, eastOf(100)));
        Mover runner = stage.spawn(0, 0, 0).run();

        stage.tick(60);

        assertThat(runner.x()).as(situation).isCloseTo(passes ? 364.2 : 84, within(0.1));
        assertThat(runner.z()).isEqualTo(passes ? floor : 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 60})
    void runsUpAndDownStairsWithoutSlowingOrLeavingTheGround(int hz) {
        Level.Builder stairs = Stage.hall();
        for (int step = 0; step < 10; step++) {
            stairs.platform(12 * (step + 1), Outline.rectangle(200 + 12 * step, -99, 600 - 12 * step, 99));
        }
        Stage stage = new Stage(ArenaRules.builder(stairs.build()), hz);
        Mover runner = stage.spawn(0, 0, 0).run();
        stage.tick(hz / 4);
        double peak = 0;

        while (runner.x() < 700) {
            stage.tick(1);
            assertThat(runner.isGrounded()).isTrue();
            assertThat(runner.speed()).isGreaterThan(399);
            peak = Math.max(peak, runner.z());
        }

        assertThat(peak).isEqualTo(120);
    }

    @Test
    void aStepBesideALedgeIsNoLadder() {
        Stage stage = new Stage(Stage.hall()
                .platform(24, Outline.rectangle(100, 0, 200, 99))
                .platform(48, Outline.rectangle(100, -99, 200, 0)));
        Mover runner = stage.spawn(0, 0, 0).run();

        stage.tick(60);

        assertThat(runner.z()).isZero();
        assertThat(runner.x()).isCloseTo(84, within(0.02));
    }

    @Test
    void jumpsOntoALedgeAndFallsOffItsFarSide() {
        Stage stage = new Stage(Stage.hall().platform(48, Outline.rectangle(100, -99, 300, 99)));
        List<Double> landings = stage.listenTo(
                MovementEvents.LANDED, event -> Fixed.toUnits(stage.simulation.get(event.source(), Movement.Z)));
        Mover runner = stage.spawn(0, 0, 0).run();
        stage.tick(30);

        runner.tap(Input.JUMP, 1);
        stage.tick(120);

        assertThat(landings).containsExactly(48.0, 0.0);
    }

    @Test
    void aCeilingCutsAJumpShort() {
        Stage stage = new Stage(Stage.hall().room(0, 80, eastOf(10)));
        Mover jumper = stage.spawn(0, 0, 0);

        jumper.tap(Input.JUMP, 1);

        assertThat(jumper.land()).isEqualTo(new Flight(20, 24));
    }

    @Test
    void everyMarkedLineIsReportedOnceAndInOrderAtAnySpeed() {
        Level level = Stage.hall()
                .trigger(3, 120, -50, 130, 50)
                .trigger(1, 100, -50, 100, 50)
                .trigger(2, 101, 50, 101, -50)
                .trigger(9, 110, 10, 110, 50)
                .platform(8, Outline.rectangle(50, 0, 150, 50))
                .build();
        for (double speed : new double[] {0.5, 25, 256}) {
            Stage stage = new Stage(ArenaRules.builder(level), 60);
            List<String> crossings = stage.listenTo(
                    MovementEvents.LINE_CROSSED,
                    event -> level.lines().get(event.get(MovementEvents.LINE)).trigger() + " from "
                            + event.get(MovementEvents.FROM_BACK));
            Mover puck = stage.spawn(0, 0, 0).set(Movement.VELOCITY_X, Fixed.of(speed));
            stage.simulation.remove(puck.entity, Input.class);

            stage.tick((int) (256 / speed));

            assertThat(crossings).containsExactly("1 from 1", "2 from 0", "3 from 1");
        }
    }

    @Test
    void slidesAlongAWallAsLongAsTheWorld() {
        int edge = Fixed.of(32_700);
        List<Line> lines = List.of(
                LevelParts.line(edge, edge, -edge, -edge, 0, Sector.NONE, false, false, 0),
                LevelParts.line(-edge, -edge, -edge, edge, 0, Sector.NONE, false, false, 0),
                LevelParts.line(-edge, edge, edge, edge, 0, Sector.NONE, false, false, 0));
        Level level = LevelParts.level(List.of(LevelParts.sector(0, Fixed.of(99))), lines, List.of(), List.of());
        Stage stage = new Stage(ArenaRules.builder(level), 60);
        Mover runner = stage.spawn(-32_000, -31_900, 0).run();

        stage.tick(600);

        assertThat(runner.y()).isGreaterThan(-29_300);
        assertThat((runner.y() - runner.x()) / Math.sqrt(2)).isBetween(16.0, 16.02);
    }

    @Test
    void aSettingOutOfRangeIsRefusedByName() {
        ArenaRules.Builder builder = ArenaRules.builder(Stage.hall().build());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.set(ArenaSetting.GRAVITY, Double.NaN))
                .withMessage("GRAVITY must be 0 to 100000, not NaN");
    }

    @Test
    void aLevelWithTooManyLinesInOnePlaceIsRefused() {
        Line border = LevelParts.line(Fixed.of(130), 0, Fixed.of(138), 0, 0, 0, false, true, 1);
        Level level = LevelParts.level(
                List.of(LevelParts.sector(0, 1)), Collections.nCopies(4097, border), List.of(), List.of());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArenaRules.builder(level).build())
                .withMessageContaining("square at (128, 0) holds 4097 lines");
    }

    @Test
    void aLevelWithTooManyGapsIsRefused() {
        Line stray = LevelParts.line(0, 0, Fixed.of(8), 0, 0, Sector.NONE, false, false, 0);
        Level level = LevelParts.level(
                List.of(LevelParts.sector(0, 1)), Collections.nCopies(1025, stray), List.of(), List.of());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArenaRules.builder(level).build())
                .withMessageContaining("1025 gaps, the first at (8, 0)");
    }
}
