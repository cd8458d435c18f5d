package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.testing.Diagnostics;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a correction is drawn. */
class SmoothingTest {
    private final Stepper stepper = new Stepper(1);

    /** Moves a resting player on the server, and runs until the frame in which its client is corrected. */
    private Player corrected(int framesPerSecond, double units) {
        Player player = stepper.join(roundTrip(100));
        player.frameNs = 1_000_000_000L / framesPerSecond;
        stepper.runMillis(1000);
        stepper.world().set(player.avatar(), Puck.X, Fixed.of(units));
        stepper.runUntil(() -> !player.corrections.isEmpty());
        return player;
    }

    private double shareLeftAfter200Millis(int framesPerSecond, double units) {
        Player player = corrected(framesPerSecond, units);
        stepper.runMillis(200);
        return 1 - player.client.view().getDouble(player.avatar(), Puck.X) / units;
    }

    @Test
    void theSimulationSnapsAndThePictureEasesAfterIt() {
        Player player = corrected(125, 20);
        View view = player.client.view();

        assertThat(player.client.simulation().get(player.avatar(), Puck.X)).isEqualTo(Fixed.of(20));
        assertThat(view.getDouble(player.avatar(), Puck.X)).isZero();
        Diagnostics.drawSmoothing(player.client, false);
        assertThat(view.getDouble(player.avatar(), Puck.X)).isEqualTo(20);
        Diagnostics.drawSmoothing(player.client, true);
        Trail trail = new Trail(player, player.avatar());
        stepper.runMillis(3000);
        assertThat(trail.steps().getMin()).isNotNegative();
        assertThat(trail.longestStep()).isLessThan(1.1);
        assertThat(trail.last()).isEqualTo(20);
    }

    @Test
    void aLargeErrorFadesFasterThanASmallOne() {
        assertThat(shareLeftAfter200Millis(125, 4)).isCloseTo(Math.pow(0.95, 12), within(0.001));
        assertThat(shareLeftAfter200Millis(125, 64)).isCloseTo(Math.pow(0.85, 12), within(0.001));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 25, 50, 250})
    void theFadeIsTheSameAtAnyFrameRate(int framesPerSecond) {
        assertThat(shareLeftAfter200Millis(framesPerSecond, 20))
                .isCloseTo(shareLeftAfter200Millis(125, 20), within(0.0001));
    }

    @Test
    void correctionsOfAMovingPlayerCauseNoJump() {
        Player player = stepper.join(roundTrip(150));
        player.frameNs = 4_000_000;
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(2000);
        Trail trail = new Trail(player, player.avatar());
        for (int i = 0; i < 10; i++) {
            stepper.world().set(player.avatar(), Puck.VX, i % 2 * Fixed.of(6));
            stepper.runMillis(150);
        }
        stepper.runMillis(300);

        assertThat(player.corrections).hasSize(10);
        // It runs 0.84 units a frame, and each correction is about 20.
        assertThat(trail.steps().getMin()).isPositive();
        assertThat(trail.steps().getMax()).isLessThan(1.6);
    }

    @Test
    void aTeleportIsNeverBlendedAndEndsAnEarlierFade() {
        Player player = corrected(125, 6);
        Trail trail = new Trail(player, player.avatar());
        stepper.world().set(player.avatar(), Puck.X, Fixed.of(30));
        stepper.world().markTeleported(player.avatar());
        stepper.runMillis(500);

        assertThat(trail.xs).allMatch(x -> x < 6 || x == 30).endsWith(30.0);
        assertThat(player.toldOf(player.avatar())).containsOnlyOnce("teleport");
    }

    @Test
    void readingTheViewAllocatesNothing() {
        long other = stepper.spawnPuck(5, 5);
        Player player = corrected(125, 20);
        View view = player.client.view();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long leastBytes = Long.MAX_VALUE;
        double sum = 0;
        for (int round = 0; round < 5; round++) {
            stepper.runMillis(10);
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 1000; i++) {
                sum += view.getDouble(player.avatar(), Puck.X) + view.getDouble(player.avatar(), Pilot.AIM);
                sum += view.getDouble(other, Puck.X)
                        + Diagnostics.newestReceived(player.client, other, Puck.Y)
                        + view.getDouble(other, Puck.VX);
            }
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(sum).isGreaterThan(50_000);
        assertThat(leastBytes).isZero();
    }
}
