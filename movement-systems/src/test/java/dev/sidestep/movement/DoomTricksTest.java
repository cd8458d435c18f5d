package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Each trick with its figure, in units and tics, and gone once its quirk is off. */
class DoomTricksTest {
    private static final Offset<Double> TWO_PLACES = within(0.005);

    private record Tic(double x, double y, double vx, double vy, double moved, boolean grounded, boolean outside) {
        double speed() {
            return Math.hypot(vx, vy);
        }
    }

    private record Run(List<Tic> tics, List<Integer> crossedLines) {
        Tic last() {
            return tics.get(tics.size() - 1);
        }

        double longestMove() {
            return tics.stream().mapToDouble(Tic::moved).max().orElseThrow();
        }

        /** Whether one tic turned a momentum of over five units right round. */
        boolean bounced() {
            return IntStream.range(1, tics.size())
                    .anyMatch(i -> tics.get(i).vx * tics.get(i - 1).vx + tics.get(i).vy * tics.get(i - 1).vy < -25);
        }
    }

    @Test
    void straferunningBeatsRunning() {
        assertThat(play(DoomTrick.RUN).last().moved).isCloseTo(16.67, TWO_PLACES);
        assertThat(play(DoomTrick.SR40).last().moved).isCloseTo(21.34, TWO_PLACES);
        assertThat(play(DoomTrick.SR50).last().moved).isCloseTo(23.57, TWO_PLACES);

        for (DoomTrick trick : List.of(DoomTrick.RUN, DoomTrick.SR40, DoomTrick.SR50)) {
            assertThat(play(trick, DoomQuirk.UNNORMALISED_DIAGONAL).last().moved)
                    .isCloseTo(16.67, TWO_PLACES);
        }
    }

    @Test
    void aWallOrARowOfThingsDoublesTheSpeed() {
        for (DoomTrick trick : List.of(DoomTrick.WALLRUN, DoomTrick.THINGRUN)) {
            assertThat(play(trick).last().moved).isCloseTo(47.07, TWO_PLACES);
            assertThat(play(trick, DoomQuirk.WHOLE_MOMENTUM_SLIDE).longestMove())
                    .isCloseTo(23.54, TWO_PLACES);
        }
    }

    @Test
    void thereIsNoWallrunSouthUnlessEveryFastMoveIsSplit() {
        assertThat(play(DoomTrick.WALLRUN_SOUTH).longestMove()).isCloseTo(23.54, TWO_PLACES);
        assertThat(play(DoomTrick.WALLRUN_SOUTH, DoomQuirk.NORTH_EAST_SPLIT).longestMove())
                .isCloseTo(47.07, TWO_PLACES);
    }

    @Test
    void aFlightAlongAFenceBendsWhereTheFenceEnds() {
        assertThat(degreesTurnedInTheAir(play(DoomTrick.AIR_TURN))).isCloseTo(-11.0, within(0.05));
        assertThat(degreesTurnedInTheAir(play(DoomTrick.AIR_TURN, DoomQuirk.FALLBACK_KEEPS_MOMENTUM)))
                .isZero();
    }

    @Test
    void aPlayerStuckInACornerKeepsRunningSpeed() {
        Run kept = play(DoomTrick.MOMENTUM_PRESERVATION);
        assertThat(kept.tics.subList(70, 140)).allMatch(tic -> tic.moved == 0);
        assertThat(kept.last().speed()).isCloseTo(15.10, TWO_PLACES);

        assertThat(play(DoomTrick.MOMENTUM_PRESERVATION, DoomQuirk.FALLBACK_KEEPS_MOMENTUM)
                        .last()
                        .speed())
                .isLessThan(0.01);
    }

    @Test
    void aPlayerWedgedInACornerGlidesIntoTheVoid() {
        Run glide = play(DoomTrick.VOID_GLIDE);
        assertThat(glide.last().outside).isTrue();
        assertThat(glide.longestMove()).isCloseTo(47.77, TWO_PLACES);

        Run held = play(DoomTrick.VOID_GLIDE, DoomQuirk.OVERLONG_PROJECTION);
        assertThat(held.tics).noneMatch(Tic::outside).allMatch(tic -> tic.speed() < 23.57);
    }

    @Test
    void aSlantedWallThrowsThePlayerBackwards() {
        Run run = play(DoomTrick.ELASTIC_COLLISION);
        assertThat(run.bounced()).isTrue();
        assertThat(run.tics.get(run.tics.size() - 2).speed()).isCloseTo(15.81, TWO_PLACES);
        assertThat(run.last().speed()).isCloseTo(19.31, TWO_PLACES);

        assertThat(play(DoomTrick.ELASTIC_COLLISION, DoomQuirk.REVERSED_PROJECTION)
                        .bounced())
                .isFalse();
    }

    @Test
    void aFastRunSouthSkipsTriggers() {
        assertThat(play(DoomTrick.LINE_SKIP).crossedLines).hasSize(10);
        assertThat(play(DoomTrick.LINE_SKIP, DoomQuirk.NORTH_EAST_SPLIT).crossedLines)
                .hasSize(16)
                .doesNotHaveDuplicates();
    }

    @Test
    void theArenaRulesSkipNoTriggerEvenAtTwoHundredUnitsATick() {
        Level level = DoomTrick.LINE_SKIP.level();
        Stage stage = new Stage(
                ArenaRules.builder(level)
                        .set(ArenaSetting.GROUND_SPEED, 4000)
                        .set(ArenaSetting.TERMINAL_SPEED, 4000)
                        .set(ArenaSetting.ACCELERATION, 100_000),
                20);
        List<Integer> specials = stage.listenTo(
                MovementEvents.LINE_CROSSED,
                event -> level.lines().get(event.get(MovementEvents.LINE)).trigger());
        stage.spawn(0, 2500, -90).run();
        stage.tick(20);

        assertThat(specials).isEqualTo(IntStream.rangeClosed(1, 16).boxed().toList());
    }

    @Test
    void aBoxFitsAGapOfExactlyItsOwnWidth() {
        Run run = play(DoomTrick.GAP_GLIDE);
        assertThat(run.last().x).isGreaterThan(900);
        assertThat(run.tics)
                .filteredOn(tic -> tic.x > 184 && tic.x < 248)
                .isNotEmpty()
                .allMatch(tic -> tic.y == 0);

        assertThat(play(DoomTrick.NARROW_GAP).last().x).isBetween(168.0, 184.0);
    }

    @Test
    void theExtensionOfLineZeroDeflectsASlide() {
        assertThat(play(DoomTrick.PHANTOM_WALL).tics).anyMatch(tic -> tic.vy < -1);
        assertThat(play(DoomTrick.PHANTOM_WALL, DoomQuirk.PHANTOM_LINE_ZERO).tics)
                .allMatch(tic -> tic.vy >= 0)
                .anyMatch(tic -> tic.x > 1100);
    }

    private static double degreesTurnedInTheAir(Run run) {
        List<Tic> air = run.tics.stream().filter(tic -> !tic.grounded).toList();
        return heading(air.get(air.size() - 2), air.get(air.size() - 1)) - heading(air.get(0), air.get(1));
    }

    private static double heading(Tic from, Tic to) {
        return Math.toDegrees(Math.atan2(to.y - from.y, to.x - from.x));
    }

    private static Run play(DoomTrick trick, DoomQuirk... off) {
        DoomRules.Builder rules = DoomRules.builder(trick.level());
        List.of(off).forEach(quirk -> rules.set(quirk, false));
        Stage stage = new Stage(rules.build(), DoomRules.TICK_RATE_HZ);
        Stage.Mover player = stage.spawn(trick.level().spawnPoints().get(0));
        Run run = new Run(
                new ArrayList<>(),
                stage.listenTo(MovementEvents.LINE_CROSSED, event -> event.get(MovementEvents.LINE)));
        for (DoomTrick.Command command : trick.commands()) {
            double fromX = player.x();
            double fromY = player.y();
            player.set(Input.FORWARD, command.forward())
                    .set(Input.SIDE, command.side())
                    .set(Input.YAW, command.yaw());
            stage.tick(1);
            run.tics.add(new Tic(
                    player.x(),
                    player.y(),
                    player.units(Movement.VELOCITY_X),
                    player.units(Movement.VELOCITY_Y),
                    Math.hypot(player.x() - fromX, player.y() - fromY),
                    player.isGrounded(),
                    stage.rules.sectorAt(player.get(Movement.X), player.get(Movement.Y)) == Sector.NONE));
        }
        return run;
    }
}
