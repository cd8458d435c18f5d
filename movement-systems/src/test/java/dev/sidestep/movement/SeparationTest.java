package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bodies of radius 16 that all start at the origin. */
class SeparationTest {
    /** Packed as tightly as can be, 250 reach 266 units in the open and 531 in a corner; 1,000 twice as far. */
    @ParameterizedTest
    @CsvSource({
        "open, 2, 20, 17",
        "open, 9, 60, 64",
        "open, 250, 300, 320",
        "open, 1000, 700, 620",
        "wall, 40, 200, 220",
        "corner, 16, 200, 220",
        "corner, 250, 700, 640",
        "corridor, 2, 60, 32",
        "corridor, 5, 120, 96",
        "corridor, 30, 900, 500",
        "pit, 3, 100, 64",
        "pit, 7, 300, 100",
        "pit, 20, 300, 130",
        "closet, 30, 1500, 320",
        "gap, 5, 300, 130"
    })
    void theyComeApartStayNearAndRest(String place, int count, int ticks, double furthest) {
        Stage stage = new Stage(level(place));
        List<Mover> heap = heap(stage, count);

        stage.tick(ticks);

        assertThat(leastDistance(heap)).isGreaterThanOrEqualTo(32);
        assertThat(heap).allSatisfy(body -> {
            assertThat(Math.hypot(body.x(), body.y())).isLessThan(furthest);
            assertThat(stage.rules.sectorAt(body.get(Movement.X), body.get(Movement.Y)))
                    .isNotEqualTo(Sector.NONE);
        });
        long atRest = stage.simulation.hash();
        stage.tick(1);
        assertThat(stage.simulation.hash()).isEqualTo(atRest);
    }

    @Test
    void aBodyBetweenTwoFixedOnesGetsOut() {
        Stage stage = new Stage(Stage.hall());
        List<Mover> row = List.of(stage.spawn(-20, 0, 0), stage.spawn(0, 0, 0), stage.spawn(20, 0, 0));
        stage.simulation.remove(row.get(0).entity, Slide.class);
        stage.simulation.remove(row.get(2).entity, Slide.class);

        stage.tick(120);

        assertThat(leastDistance(row)).isGreaterThanOrEqualTo(32);
    }

    /** Recordings of format 1 hold these bits. */
    @ParameterizedTest
    @CsvSource({
        "open, 2, -1746659260128838978",
        "open, 8, 2077946951992092274",
        "wall, 8, 1410011949075008499",
        "corner, 5, -1823440038846291474"
    })
    void aFewWithRoomArePushedStraightApart(String place, int count, long hash) {
        Stage stage = new Stage(level(place));
        heap(stage, count);

        stage.tick(200);

        assertThat(stage.simulation.hash()).isEqualTo(hash);
    }

    @Test
    void aHeapThatComesThroughADoorReplaysExactly() {
        MovementRules rules = ArenaRules.builder(level("closet").build()).build();

        RollbackCheck.builder(Game.builder().module(rules).build())
                .ticks(150)
                .setUp(world -> IntStream.range(0, 24).forEach(i -> rules.spawn(world, SpawnPoint.ofFixed(0, 0, 0))))
                .run();
    }

    @Test
    void underTheDoomRulesTheyStandUntilTheyWalkApart() {
        Stage stage = new Stage(DoomRules.builder(Stage.hall().build()).build(), DoomRules.TICK_RATE_HZ);
        List<Mover> heap =
                IntStream.range(0, 50).mapToObj(i -> stage.spawn(0, 0, i * 7.2)).toList();

        stage.tick(35);
        assertThat(leastDistance(heap)).isZero();

        heap.forEach(Mover::run);
        stage.tick(70);
        assertThat(leastDistance(heap)).isGreaterThanOrEqualTo(32);
    }

    private static Level.Builder level(String place) {
        return switch (place) {
            case "open" -> Stage.hall();
            case "wall" -> room(-2000, -2000, 5, 2000);
            case "corner" -> room(-5, -5, 2000, 2000);
            case "corridor" -> room(-25, -2000, 25, 2000);
            case "pit" -> Stage.hall().platform(-16, Outline.rectangle(-40, -40, 40, 40));
            case "closet" ->
                room(-64, -64, 64, 64)
                        .room(0, 256, Outline.rectangle(64, -32, 128, 32))
                        .room(0, 256, Outline.rectangle(128, -1000, 2000, 1000));
            case "gap" -> Stage.hall().thing(-30, 0, 16).thing(30, 0, 16);
            default -> throw new IllegalArgumentException(place);
        };
    }

    private static Level.Builder room(double west, double south, double east, double north) {
        return Level.builder().room(0, 256, Outline.rectangle(west, south, east, north));
    }

    private static List<Mover> heap(Stage stage, int count) {
        return IntStream.range(0, count).mapToObj(i -> stage.spawn(0, 0, 0)).toList();
    }

    private static double leastDistance(List<Mover> bodies) {
        double least = Double.MAX_VALUE;
        for (int i = 0; i < bodies.size(); i++) {
            Mover body = bodies.get(i);
            for (Mover other : bodies.subList(0, i)) {
                least = Math.min(least, Math.hypot(other.x() - body.x(), other.y() - body.y()));
            }
        }
        return least;
    }
}
