package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.movement.Stage.Flight;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.internal.PrivateFields;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DodgeTest {
    private static final List<String> STATES = List.of("None", "Armed", "Active", "Done");

    private final Stage stage = new Stage(Stage.hall());
    private final Mover player = stage.spawn(0, 0, 0);

    /** At 20 Hz, with a lift that brings the dodge down in its fourth tick. */
    private static Stage slowStage() {
        return new Stage(ArenaRules.builder(Stage.hall().build()).set(ArenaSetting.DODGE_LIFT, 80), 20);
    }

    /** Plays a tick for each letter: Forward, Back, Left, Right, Jump, or X for forward and right together. */
    private static List<String> play(Stage stage, Mover player, String keys) {
        List<String> rows = new ArrayList<>();
        keys.chars().forEach(key -> {
            player.set(Input.FORWARD, key == 'F' || key == 'X' ? 50 : key == 'B' ? -50 : 0)
                    .set(Input.SIDE, key == 'R' || key == 'X' ? 40 : key == 'L' ? -40 : 0)
                    .set(Input.JUMP, key == 'J' ? 1 : 0);
            stage.tick(1);
            rows.add(STATES.get(player.get(Dodge.STATE)) + " " + player.get(PrivateFields.DODGE_TIMER));
        });
        return rows;
    }

    @Test
    void followsTheEighteenTickTableRowByRow() {
        Stage slow = slowStage();

        assertThat(play(slow, slow.spawn(0, 0, 0), "..F..F............"))
                .containsExactly(
                        "None 5",
                        "None 5",
                        "Armed 4",
                        "Armed 3",
                        "Armed 2",
                        "Active 2",
                        "Active 2",
                        "Active 2",
                        "Done 0",
                        "Done -1",
                        "Done -2",
                        "Done -3",
                        "Done -4",
                        "Done -5",
                        "Done -6",
                        "Done -7",
                        "None 5",
                        "None 5");
    }

    @ParameterizedTest
    @CsvSource({
        "the smallest gap, F.F, 2",
        "the largest gap, F....F, 5",
        "a gap too long, F.....F, ''",
        "a held key, FFFFFF, ''",
        "another key between, F.L.F, ''",
        "another key re-arms, F.L.L, 4",
        "right beats forward, X.R, 2",
        "forward loses to right, X.F, ''",
        "no launch in the air, J.F.F, ''",
        "a press on the block's last tick is lost, ..F..F..........F.F, 5",
        "the earliest second dodge, ..F..F...........F.F, 5 19",
    })
    void dodgesOnlyOnADoubleTap(String situation, String keys, String launchTicks) {
        Stage slow = slowStage();
        List<String> launches = slow.listenTo(MovementEvents.DODGED, event -> Long.toString(event.tick() - 1));

        play(slow, slow.spawn(0, 0, 0), keys);

        assertThat(String.join(" ", launches)).as(situation).isEqualTo(launchTicks);
    }

    @ParameterizedTest
    @CsvSource({"F.F, 1, 0", "B.B, -1, 0", "L.L, 0, 1", "R.R, 0, -1"})
    void fliesTwentySevenTicksTheWayOfItsKeyAndLandsSlow(String keys, int east, int north) {
        play(stage, player, keys);
        assertThat(player.speed()).isCloseTo(600, within(0.01));
        player.set(Input.FORWARD, 0).set(Input.SIDE, 0);

        Flight flight = player.land();

        assertThat(flight.ticks()).isEqualTo(27);
        assertThat(flight.peak()).isCloseTo(23.2, within(0.05));
        assertThat(player.x()).isCloseTo(271.0 * east, within(0.1));
        assertThat(player.y()).isCloseTo(271.0 * north, within(0.1));
        assertThat(player.speed()).isCloseTo(60, within(0.01));
    }

    @Test
    void keepsTheSpeedAcrossIt() {
        play(stage, player, "R.");
        player.set(Movement.VELOCITY_X, 400 * 65536 / 60);

        play(stage, player, "R");

        assertThat(player.speed()).isCloseTo(721.1, within(0.1));
    }

    @Test
    void theBlockLastsTwentyTwoTicksAtSixtyHertzEvenThroughAnotherLanding() {
        Stage hopping = new Stage(ArenaRules.builder(Stage.hall().build()).set(ArenaSetting.JUMP_SPEED, 40), 60);
        List<Long> landings = hopping.listenTo(MovementEvents.LANDED, event -> event.tick());

        List<String> rows = play(hopping, hopping.spawn(0, 0, 0), "F.F" + "J".repeat(60));

        assertThat(landings).hasSizeGreaterThan(3);
        assertThat(rows).filteredOn(row -> row.startsWith("Done")).hasSize(22);
    }

    @Test
    void winsOverAJumpInTheSameTick() {
        List<Long> jumps = stage.listenTo(MovementEvents.JUMPED, event -> event.tick());
        play(stage, player, "F.");

        player.run().tap(Input.JUMP, 1);

        assertThat(player.get(Dodge.STATE)).isEqualTo(Dodge.ACTIVE);
        assertThat(jumps).isEmpty();
    }

    @Test
    void aWindowOfZeroTurnsItOff() {
        Stage off = new Stage(ArenaRules.builder(Stage.hall().build()).set(ArenaSetting.DODGE_WINDOW, 0), 60);

        assertThat(play(off, off.spawn(0, 0, 0), "F.F.F")).containsOnly("None 0");
    }
}
