package dev.sidestep.demo.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.sync.Duel.Fighter;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Taps that are far shorter than a tick or a frame, over a link that loses packets. */
class TapTest {
    private static final int ROUNDS = 20;
    private static final LinkConditions LOSSY =
            Duel.roundTrip(150).withJitter(Duration.ofMillis(30)).withLossPercent(10);

    private final Duel duel = new Duel(1);

    private Fighter fighterAt(int framesPerSecond) {
        Fighter fighter = duel.join(LOSSY, client -> {});
        fighter.frameNs = 1_000_000_000L / framesPerSecond;
        duel.runMillis(2000);
        return fighter;
    }

    private int[] countOnServer(EventType type) {
        int[] count = new int[1];
        duel.world.addEventListener(event -> {
            count[0] += event.is(type) ? 1 : 0;
        });
        return count;
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 240})
    void aTapOfTwoMillisecondsIsOneJump(int framesPerSecond) {
        Fighter fighter = fighterAt(framesPerSecond);
        int[] jumps = countOnServer(MovementEvents.JUMPED);
        for (int round = 1; round <= ROUNDS; round++) {
            duel.tap(fighter, Input.JUMP);
            duel.runMillis(1201);

            assertThat(jumps[0]).isEqualTo(round);
            assertThat(fighter.timesHeard(MovementEvents.JUMPED)).isEqualTo(round);
        }
    }

    @ParameterizedTest
    @CsvSource({"20, 2", "20, 120", "240, 2", "240, 120"})
    void aDoubleTapIsOneDodge(int framesPerSecond, int gapMillis) {
        Fighter fighter = fighterAt(framesPerSecond);
        int[] dodges = countOnServer(MovementEvents.DODGED);
        for (int round = 1; round <= ROUNDS; round++) {
            Field key = round % 2 == 0 ? Input.FORWARD : Input.SIDE;
            duel.tap(fighter, key);
            duel.runMillis(gapMillis);
            duel.tap(fighter, key);
            duel.runMillis(1401);

            assertThat(dodges[0]).isEqualTo(round);
            assertThat(fighter.timesHeard(MovementEvents.DODGED)).isEqualTo(round);
        }
    }
}
