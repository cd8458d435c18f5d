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

    /** The round trip and the two buffers, which is how stale a player's view of the other is. */
    private static final double STALE_SECONDS = 0.250;

    private static final int STALE_SNAPSHOTS = (int) Math.ceil(30 * STALE_SECONDS);

    /** An interpolated body is known no more exactly. */
    private static final double PRECISION_UNITS = 0.125;

    private final Duel duel = new Duel(1);

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void at150MillisecondsTheCorrectionsAreFewAndSmallAndSettle(RemoteMode mode) {
        List<Fighter> both = charge(mode);
        duel.runMillis(1500);
        for (Fighter fighter : both) {
            assertThat(fighter.correctionUnits)
                    .filteredOn(units -> units >= PRECISION_UNITS)
                    .hasSizeBetween(1, STALE_SNAPSHOTS);
            assertThat(totalUnits(fighter)).isLessThan(2 * BODY_WIDTH_UNITS);
            fighter.correctionUnits.clear();
        }
        duel.runMillis(2000);

        assertThat(gapOnServer(both)).isCloseTo(BODY_WIDTH_UNITS, within(1.0));
        for (Fighter fighter : both) {
            // Touching an interpolated body is never predicted exactly, but the errors must not move the player.
            assertThat(totalUnits(fighter)).isLessThan(PRECISION_UNITS);
            if (mode == RemoteMode.SIMULATE) {
                assertThat(fighter.correctionUnits).isEmpty();
            }
            assertThat(fighter.client.view().getDouble(fighter.client.avatar(), Movement.X))
                    .isCloseTo(xOnServer(duel, fighter), within(0.25));
        }
    }

    /** Its view is stale once as they meet and once as they part, so no other snapshot has a reason to correct a player. */
    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void aBumpCostsOnlyTheSnapshotsThatWereUnderWay(RemoteMode mode) {
        List<Fighter> both = charge(mode);
        for (int millis = 0; millis < 1500 && gapOnServer(both) > BODY_WIDTH_UNITS + 1; millis++) {
            duel.runMillis(1);
        }
        both.forEach(fighter -> fighter.client.controls().set(Input.FORWARD, -1));
        duel.runMillis(3000);

        assertThat(gapOnServer(both)).isGreaterThan(2000);
        for (Fighter fighter : both) {
            assertThat(fighter.correctionUnits).hasSizeBetween(1, 2 * STALE_SNAPSHOTS);
        }
    }

    private List<Fighter> charge(RemoteMode mode) {
        Fighter west = duel.join(Duel.roundTrip(150), client -> client.remoteMode(mode));
        Fighter east = duel.join(Duel.roundTrip(150), client -> client.remoteMode(mode));
        List<Fighter> both = List.of(west, east);
        both.forEach(fighter -> fighter.client.controls().set(Input.FORWARD, 1));
        return both;
    }

    private double gapOnServer(List<Fighter> both) {
        return xOnServer(duel, both.get(1)) - xOnServer(duel, both.get(0));
    }

    private static double totalUnits(Fighter fighter) {
        return fighter.correctionUnits.stream().mapToDouble(Double::doubleValue).sum();
    }

    private static double xOnServer(Duel duel, Fighter fighter) {
        return (double) duel.world.get(fighter.client.avatar(), Movement.X) / Fixed.ONE;
    }
}
