package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients take turns across the ticks between snapshots, and get deltas on unacknowledged ones only on a clean link. */
class CohortTest {
    private static long countOver(Stepper stepper, Counter counter, int millis) {
        long before = stepper.server.count(counter);
        stepper.runMillis(millis);
        return stepper.server.count(counter) - before;
    }

    @Test
    void everyTickServesAsManyClientsAndEachWithThatTicksState() {
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.snapshotRateHz(20));
        IntStream.range(0, 6).forEach(i -> stepper.join(roundTrip(0)).roam(i));
        stepper.players.remove(1).client.close();
        stepper.runMillis(100);
        stepper.join(roundTrip(0));
        for (Player player : stepper.players) {
            player.frameNs = Stepper.STEP_NS;
            player.nextFrameNs = 0;
        }
        stepper.runMillis(100);
        List<Long> ages = new ArrayList<>();
        stepper.players.forEach(
                player -> Internals.of(player.client).sampleObserver = (entity, tick, layout, values, offset) ->
                        ages.add(stepper.world().tick() - tick));

        for (int i = 0; i < 30; i++) {
            long tick = stepper.world().tick();
            long snapshots = stepper.server.count(Counter.SNAPSHOTS);
            stepper.runUntil(() -> stepper.world().tick() > tick);
            assertThat(stepper.server.count(Counter.SNAPSHOTS) - snapshots).isEqualTo(2);
        }
        assertThat(ages).hasSizeGreaterThan(200).containsOnly(0L);
    }

    @Test
    void aCleanLinkTakesFewerBitsUntilItLosesAPacket() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(150));
        IntStream.range(0, 12).forEach(i -> stepper.join(roundTrip(20)).roam(i));
        Connection connection = stepper.connectionOf(player);
        LongSupplier bitsOfFiveSeconds = () -> {
            long before = connection.count(Counter.SNAPSHOT_BITS);
            stepper.runMillis(5000);
            return connection.count(Counter.SNAPSHOT_BITS) - before;
        };
        stepper.runMillis(3000);
        long clean = bitsOfFiveSeconds.getAsLong();

        List<Long> missed = new ArrayList<>();
        for (int loss = 0; loss < 2; loss++) {
            long before = connection.count(Counter.SNAPSHOTS) - player.client.count(Counter.SNAPSHOTS);
            long sent = connection.count(Counter.SNAPSHOTS);
            OneWay.incoming(player.link).set(roundTrip(150).withLossPercent(100));
            stepper.runUntil(() -> connection.count(Counter.SNAPSHOTS) > sent);
            stepper.runMillis(4);
            player.link.set(roundTrip(150));
            stepper.runMillis(996);
            missed.add(connection.count(Counter.SNAPSHOTS) - player.client.count(Counter.SNAPSHOTS) - before);
        }
        assertThat(missed.get(0)).isBetween(4L, 8L);
        assertThat(missed.get(1)).isLessThanOrEqualTo(2);
        assertThat(bitsOfFiveSeconds.getAsLong()).isGreaterThan(clean * 5 / 4);
        stepper.runMillis(26_000);
        assertThat(bitsOfFiveSeconds.getAsLong()).isLessThan(clean * 11 / 10);
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void inputAtHalfTheRateTakesHalfThePacketsAndIsStillOnTime(int lossPercent) {
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.halfRateInput(true));
        Player player =
                stepper.join(roundTrip(100).withLossPercent(lossPercent)).roam(1);
        stepper.runMillis(3000);
        long late = stepper.server.count(Counter.LATE_INPUTS);
        long sent = player.client.count(Counter.SENT_PACKETS);

        assertThat(countOver(stepper, Counter.INPUT_TICKS, 20_000)).isBetween(1199L, 1201L);
        assertThat(player.client.count(Counter.SENT_PACKETS) - sent).isBetween(595L, 620L);
        assertThat(stepper.server.count(Counter.LATE_INPUTS) - late).isLessThanOrEqualTo(lossPercent == 0 ? 0 : 12);
    }
}
