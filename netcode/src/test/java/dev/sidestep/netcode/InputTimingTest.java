package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How long input waits on the server, and what a client cannot gain by when it sends it. */
class InputTimingTest {
    private record Spell(double waitMillis, double latePercent, double bytesUpPerSecond) {}

    private static Spell measure(Stepper stepper, Player player, int millis) {
        Connection connection = stepper.connectionOf(player);
        long ticks = -connection.count(Counter.INPUT_TICKS);
        long late = -connection.count(Counter.LATE_INPUTS);
        long waitNs = -connection.count(Counter.INPUT_WAIT_NANOS);
        long bytes = -player.client.count(Counter.SENT_BYTES);
        stepper.runMillis(millis);
        ticks += connection.count(Counter.INPUT_TICKS);
        late += connection.count(Counter.LATE_INPUTS);
        waitNs += connection.count(Counter.INPUT_WAIT_NANOS);
        bytes += player.client.count(Counter.SENT_BYTES);
        return new Spell(waitNs / 1e6 / (ticks - late), 100.0 * late / ticks, bytes * 1000.0 / millis);
    }

    @Test
    void theBufferGrowsWithJitterAndShrinksWhenItEnds() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(150)).roam(1);
        stepper.runMillis(3000);
        Spell calm = measure(stepper, player, 3000);
        player.link.set(roundTrip(150).withJitter(Duration.ofMillis(50)));
        stepper.runMillis(3000);
        Spell rough = measure(stepper, player, 10_000);
        player.link.set(roundTrip(150));
        stepper.runMillis(4000);
        Spell calmAgain = measure(stepper, player, 3000);

        assertThat(calm.waitMillis()).isBetween(10.0, 35.0);
        assertThat(calm.latePercent()).isZero();
        assertThat(rough.waitMillis()).isBetween(50.0, 120.0);
        assertThat(rough.latePercent()).isLessThan(1);
        assertThat(calmAgain.waitMillis()).isCloseTo(calm.waitMillis(), within(5.0));
        assertThat(player.client.inputBufferMillis()).isCloseTo(calm.waitMillis(), within(10.0));
        assertThat(player.client.count(Counter.TIMELINE_RESETS)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "100, 0", "300, 40"})
    void aFixedBufferIsTheSameOnAnyLink(int roundTripMillis, int jitterMillis) {
        Stepper stepper = new Stepper(
                2, Pucks.builder().build(), server -> {}, cell -> cell.fixedInputBuffer(Duration.ofMillis(200)));
        Player player = stepper.join(roundTrip(roundTripMillis).withJitter(Duration.ofMillis(jitterMillis)));
        stepper.runMillis(3000);
        Spell spell = measure(stepper, player, 5000);

        assertThat(spell.waitMillis()).isCloseTo(200, within(15.0));
        assertThat(spell.latePercent()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "true, 150",
        "true, 400",
        "true, 1000",
        "true, 4000",
        "false, 150",
        "false, 400",
        "false, 1000",
        "false, 4000"
    })
    void delaysAreBackWithinThreeSecondsOfHeldPacketsBeingReleased(boolean upward, int heldMillis) {
        Stepper stepper = new Stepper(3);
        Player player = stepper.join(roundTrip(100)).roam(1);
        stepper.runMillis(3000);
        Spell before = measure(stepper, player, 2000);
        double shownDelayBefore = player.client.interpolationDelayMillis();
        OneWay direction = upward ? OneWay.outgoing(player.link) : OneWay.incoming(player.link);
        direction.hold();
        stepper.runMillis(heldMillis);
        direction.release();
        stepper.runMillis(3000);

        assertThat(player.client.interpolationDelayMillis()).isCloseTo(shownDelayBefore, within(5.0));
        Spell after = measure(stepper, player, 500);
        assertThat(after.waitMillis()).isCloseTo(before.waitMillis(), within(5.0));
        assertThat(after.latePercent()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void neitherBurstsOfWithheldInputNorADoubledClockOutrunAnHonestClient(boolean bursts) {
        Stepper stepper = new Stepper(4);
        Player honest = stepper.connect(roundTrip(100), client -> {});
        Player cheat = stepper.connect(roundTrip(100), client -> {});
        cheat.clockRate = bursts ? 1 : 2;
        stepper.players.forEach(player -> player.eachTick = controls -> controls.set(Pilot.PUSH_X, 1));
        stepper.runMillis(4000);
        int honestStart = stepper.world().get(honest.avatar(), Puck.X);
        int cheatStart = stepper.world().get(cheat.avatar(), Puck.X);

        for (int step = 0; step < 5000; step++) {
            if (bursts && step % 500 < 400) {
                OneWay.outgoing(cheat.link).hold();
            } else {
                OneWay.outgoing(cheat.link).release();
            }
            stepper.step();
            assertThat(stepper.world().get(cheat.avatar(), Puck.X) - cheatStart)
                    .isLessThanOrEqualTo(stepper.world().get(honest.avatar(), Puck.X) - honestStart);
        }
        assertThat(stepper.world().get(cheat.avatar(), Puck.X) - cheatStart).isGreaterThan(Fixed.of(1000));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 30})
    void aRoundTripThatGrowsTo300MillisecondsRaisesNeitherTrafficNorTheWait(int stages) {
        Stepper stepper = new Stepper(5);
        Player player = stepper.join(roundTrip(0)).roam(1);
        stepper.runMillis(3000);
        Spell near = measure(stepper, player, 2000);
        for (int stage = 1; stage <= stages; stage++) {
            player.link.set(roundTrip(300 * stage / stages));
            assertThat(measure(stepper, player, 500).bytesUpPerSecond()).isLessThan(4300);
        }
        stepper.runMillis(4000);

        for (int second = 0; second < 5; second++) {
            Spell far = measure(stepper, player, 1000);
            assertThat(far.bytesUpPerSecond()).isLessThanOrEqualTo(4000);
            assertThat(far.waitMillis()).isCloseTo(near.waitMillis(), within(10.0));
            assertThat(far.latePercent()).isZero();
        }
        assertThat(player.client.roundTripMillis()).isCloseTo(300, within(20.0));
    }

    @ParameterizedTest
    @CsvSource({"20, 10", "20, 20", "35, 17", "35, 35", "60, 5", "60, 20", "60, 60", "128, 16", "128, 64"})
    void atAnyTickAndSnapshotRateNothingIsLateCorrectedOrStarved(int tickRateHz, int snapshotRateHz) {
        Game game = Pucks.builder().tickRateHz(tickRateHz).build();
        Stepper stepper = new Stepper(6, game, server -> {}, cell -> cell.snapshotRateHz(snapshotRateHz));
        stepper.connect(roundTrip(100), client -> {}).roam(1);
        stepper.connect(roundTrip(100), client -> client.remoteMode(RemoteMode.SIMULATE))
                .roam(2);
        stepper.runMillis(10_000);

        assertThat(stepper.server.count(Counter.INPUT_TICKS)).isGreaterThan(2 * 8L * tickRateHz);
        assertThat(stepper.server.count(Counter.LATE_INPUTS)).isZero();
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
        for (Player player : stepper.players) {
            assertThat(player.corrections).isEmpty();
            assertThat(player.client.count(Counter.REMOTE_FRAMES)).isGreaterThan(900);
            assertThat(player.client.count(Counter.UNDERRUN_FRAMES)).isZero();
            assertThat(player.client.count(Counter.TIMELINE_RESETS)).isZero();
        }
    }
}
