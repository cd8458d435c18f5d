package dev.sidestep.demo.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.sync.Duel.Fighter;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The landing of a dodge, which starts a block that a careless replay would start again. */
class LandingReplayTest {
    private record Outcome(int blockedTicks, long landings, int rollbacksAcrossLanding) {}

    /** Dodges once at 500 ms. With {@code corrected}, the server nudges the body along the dodge all the while. */
    private static Outcome dodge(boolean corrected) {
        Duel duel = new Duel(1);
        Fighter fighter = duel.join(Duel.roundTrip(500), client -> {});
        long body = fighter.client.avatar();
        List<Long> blockedTicks = new ArrayList<>();
        fighter.afterTick = () -> {
            if (fighter.predicted(Dodge.STATE) == Dodge.DONE) {
                blockedTicks.add(fighter.client.simulation().tick());
            }
        };
        duel.tap(fighter, Input.FORWARD);
        duel.tap(fighter, Input.FORWARD);
        int across = 0;
        for (int millis = 0; millis < 2000; millis++) {
            if (corrected) {
                duel.world.set(body, Movement.X, duel.world.get(body, Movement.X) + Fixed.ONE / 32);
            }
            long replayed = fighter.client.count(Counter.REPLAYED_TICKS);
            long tick = fighter.client.simulation().tick();
            duel.runMillis(1);
            long fromTick = tick - (fighter.client.count(Counter.REPLAYED_TICKS) - replayed);
            if (!blockedTicks.isEmpty() && fromTick < blockedTicks.get(0) && blockedTicks.get(0) <= tick) {
                across++;
            }
        }
        assertThat(fighter.withdrawnEvents).isZero();
        return new Outcome(blockedTicks.size(), fighter.timesHeard(MovementEvents.LANDED), across);
    }

    @Test
    void tenRollbacksAcrossALandingGiveOneEventAndABlockOfTheSameLength() {
        Outcome straight = dodge(false);
        Outcome rolledBack = dodge(true);

        assertThat(straight.rollbacksAcrossLanding()).isZero();
        assertThat(rolledBack.rollbacksAcrossLanding()).isGreaterThanOrEqualTo(10);
        assertThat(rolledBack.landings()).isOne();
        assertThat(rolledBack.blockedTicks()).isEqualTo(straight.blockedTicks()).isBetween(21, 22);
    }
}
