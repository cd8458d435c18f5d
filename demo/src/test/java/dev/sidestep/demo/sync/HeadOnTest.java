package dev.sidestep.demo.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.demo.sync.Duel.Fighter;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.netcode.RemoteMode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two players who run into each other, each seeing the other in the past. */
class HeadOnTest {
    private static final double BODY_WIDTH_UNITS = 32;

    /** As far as a player runs in the round trip and the two buffers, which is how stale its view of the other is. */
    private static final double STALE_UNITS = 400 * 0.250;

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void at150MillisecondsTheCorrectionIsBoundedAndSettles(RemoteMode mode) {
        Duel duel = new Duel(1);
        Fighter west = duel.join(Duel.roundTrip(150), client -> client.remoteMode(mode));
        Fighter east = duel.join(Duel.roundTrip(150), client -> client.remoteMode(mode));
        List<Fighter> both = List.of(west, east);
        both.forEach(fighter -> fighter.client.controls().set(Input.FORWARD, 1));
        duel.runMillis(1500);
        for (Fighter fighter : both) {
            assertThat(fighter.correctionUnits).isNotEmpty().allMatch(units -> units <= STALE_UNITS);
            fighter.correctionUnits.clear();
        }
        duel.runMillis(2000);

        assertThat(xOnServer(duel, east) - xOnServer(duel, west)).isCloseTo(BODY_WIDTH_UNITS, within(1.0));
        for (Fighter fighter : both) {
            // An interpolated body is known only to an eighth of a unit, so leaning on it is never predicted exactly.
            assertThat(fighter.correctionUnits).allMatch(units -> mode == RemoteMode.INTERPOLATE && units < 0.125);
            assertThat(fighter.client.view().getDouble(fighter.client.avatar(), Movement.X))
                    .isCloseTo(xOnServer(duel, fighter), within(0.25));
        }
    }

    private static double xOnServer(Duel duel, Fighter fighter) {
        return (double) duel.world.get(fighter.client.avatar(), Movement.X) / Fixed.ONE;
    }
}
