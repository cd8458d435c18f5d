package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a client's timelines when clocks drift, frames are slow, or either side stops for a while. */
class ClockRecoveryTest {
    private final Stepper stepper = new Stepper(1);

    @Test
    void clocksThatDifferBy500PpmForAnHourNeedNoReset() {
        Stepper slowTicks = new Stepper(1, Pucks.builder().tickRateHz(20).build(), server -> {}, cell -> {});
        for (double rate : new double[] {1.0005, 0.9995}) {
            Player player = slowTicks.connect(roundTrip(100), client -> {});
            player.clockRate = rate;
            player.frameNs = 40_000_000;
        }
        // Long steps make the hour pass quickly.
        while (slowTicks.nowNs < Duration.ofHours(1).toNanos()) {
            slowTicks.nowNs += 4 * Stepper.STEP_NS;
            slowTicks.step();
        }

        assertThat(slowTicks.server.count(Counter.INPUT_TICKS)).isGreaterThan(2 * 3598 * 20);
        assertThat(slowTicks.server.count(Counter.LATE_INPUTS)).isZero();
        for (Player player : slowTicks.players) {
            assertThat(player.client.count(Counter.TIMELINE_RESETS)).isZero();
            assertThat(player.client.inputBufferMillis()).isStrictlyBetween(0.0, 80.0);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 300", "true, 3000", "true, 8000", "false, 300", "false, 3000", "false, 8000"})
    void afterAFreezeCatchingUpIsBoundedAndPlayIsNormal(boolean ofServer, int millis) {
        Player player = stepper.join(roundTrip(100)).roam(1);
        stepper.join(roundTrip(100)).roam(2);
        stepper.runMillis(3000);
        long[] ticksSoFar = {ticksRun(player)};
        player.afterFrame = () -> {
            assertThat(ticksRun(player) - ticksSoFar[0]).isLessThanOrEqualTo(128);
            ticksSoFar[0] = ticksRun(player);
        };
        stepper.serverIsFrozen = ofServer;
        player.nextFrameNs += ofServer ? 0 : millis * 1_000_000L;
        stepper.runMillis(millis);
        stepper.serverIsFrozen = false;
        long serverTick = stepper.world().tick();
        stepper.step();

        assertThat(stepper.world().tick() - serverTick).isLessThanOrEqualTo(10);
        stepper.runMillis(3000);
        assertThat(player.client.count(Counter.TIMELINE_RESETS)).isLessThanOrEqualTo(3);
        assertThat(player.client.inputBufferMillis()).isStrictlyBetween(0.0, 40.0);
        assertThat(player.client.interpolationDelayMillis()).isStrictlyBetween(30.0, 70.0);
        long faults = faults(player);
        stepper.runMillis(3000);
        assertThat(faults(player)).isEqualTo(faults);
        assertThat(player.client.isInCell()).isTrue();
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 10, 30, 60})
    void aShortStallOfTheServerIsSoonForgottenAtAnySnapshotRate(int snapshotRateHz) {
        Stepper stalled =
                new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.snapshotRateHz(snapshotRateHz));
        Player player = stalled.join(roundTrip(100));
        stalled.runMillis(12_000);
        double waitMillis = player.client.inputBufferMillis();
        stalled.serverIsFrozen = true;
        stalled.runMillis(330);
        stalled.serverIsFrozen = false;
        stalled.runMillis(3000);

        assertThat(player.client.inputBufferMillis()).isCloseTo(waitMillis, within(15.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 125, 200, 350})
    void aSlowFrameRateStillGivesEveryTickItsCommand(int frameMillis) {
        Player player = stepper.join(roundTrip(40)).roam(1);
        player.frameNs = frameMillis * 1_000_000L;
        stepper.runMillis(5000);
        long faults = faults(player);
        long ticks = player.client.count(Counter.TICKS);
        stepper.runMillis(7000);

        assertThat(faults(player)).isEqualTo(faults);
        assertThat(player.client.count(Counter.TICKS) - ticks).isCloseTo(420, within(22L));
    }

    @Test
    void aClientThatStallsInEveryFrameCanStillMove() {
        Player player = stepper.join(roundTrip(40));
        player.frameNs = 700_000_000;
        stepper.runMillis(2000);
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(4000);

        assertThat(stepper.world().get(player.avatar(), Puck.X)).isGreaterThan(Fixed.of(400));
    }

    @Test
    void theDelaysAreNumbersFromTheFirstFrameOn() {
        Player player = stepper.connect(roundTrip(200).withLossPercent(30), client -> {});
        player.afterFrame = () -> assertThat(List.of(
                        player.client.interpolationDelayMillis(),
                        player.client.inputBufferMillis(),
                        player.client.roundTripMillis(),
                        player.client.jitterMillis()))
                .allMatch(Double::isFinite);
        stepper.runUntil(() -> player.avatar() != Simulation.NO_ENTITY);
    }

    @Test
    void theDelaysKeepTheirLastValuesWhileTheServerIsSilent() {
        Player player = stepper.join(roundTrip(100));
        stepper.runMillis(3000);
        double waitMillis = player.client.inputBufferMillis();
        double delayMillis = player.client.interpolationDelayMillis();
        stepper.serverIsFrozen = true;
        stepper.runMillis(4000);

        assertThat(player.client.inputBufferMillis()).isPositive().isCloseTo(waitMillis, within(2.0));
        assertThat(player.client.interpolationDelayMillis()).isPositive().isCloseTo(delayMillis, within(2.0));
    }

    private static long ticksRun(Player player) {
        return player.client.count(Counter.TICKS) + player.client.count(Counter.REPLAYED_TICKS);
    }

    private long faults(Player player) {
        return stepper.connectionOf(player).count(Counter.LATE_INPUTS)
                + player.client.count(Counter.AVATAR_CORRECTIONS)
                + player.client.count(Counter.UNDERRUN_FRAMES)
                + player.client.count(Counter.TIMELINE_RESETS);
    }
}
