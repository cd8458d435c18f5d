package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BandwidthTest {
    private static long[] crowd(Stepper stepper, int count, double xUnits) {
        return IntStream.range(0, count)
                .mapToLong(i -> stepper.spawnPuck(xUnits + i % 50, i / 50.0))
                .toArray();
    }

    /** Shakes the pucks so that no guess fits, and counts each one's samples that a client decodes meanwhile. */
    private static Map<Long, Integer> samplesWhileShaken(Stepper stepper, Player player, long[] pucks, int millis) {
        Map<Long, Integer> samples = new HashMap<>();
        Internals.of(player.client).sampleObserver =
                (entity, tick, layout, values, offset) -> samples.merge(entity, 1, Integer::sum);
        SplittableRandom random = new SplittableRandom(1);
        for (int elapsed = 0; elapsed < millis; elapsed += 20) {
            for (long puck : pucks) {
                stepper.world().set(puck, Puck.Y, Fixed.of(random.nextInt(100)));
            }
            stepper.runMillis(20);
        }
        return samples;
    }

    private static long countOver(Stepper stepper, Counter counter, int millis) {
        long before = stepper.server.count(counter);
        stepper.runMillis(millis);
        return stepper.server.count(counter) - before;
    }

    @Test
    void twoThousandEntitiesThatComeIntoViewAtOnceAllArriveTheImportantOnesFirst() {
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.interestRadius(1000));
        long[] pucks = crowd(stepper, 2000, 10_000);
        List<Long> important =
                IntStream.range(0, 20).mapToObj(i -> pucks[99 + 100 * i]).toList();
        important.forEach(puck -> stepper.cell.setImportance(puck, 16));
        Player player = stepper.join(roundTrip(100));
        stepper.runMillis(1000);

        stepper.world().set(player.avatar(), Puck.X, Fixed.of(10_000));
        stepper.runUntil(() -> player.client.simulation().entityCount() > 1);
        assertThat(player.client.simulation().entityCount()).isLessThan(200);
        assertThat(important).allMatch(player.client.simulation()::exists);
        player.link.set(roundTrip(100).withLossPercent(5));
        stepper.runMillis(3000);

        assertThat(player.client.simulation().entityCount()).isEqualTo(2001);
        assertThat(player.told.stream().filter(told -> told.what().equals("enter")))
                .hasSize(2000);
        assertThat(stepper.server.count(Counter.LARGEST_PACKET_BYTES)).isBetween(1100L, 1200L);
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"2000, 30", "2000, 60", "4000, 30"})
    void theBudgetHoldsAndNothingStarves(int bytesPerSecond, int snapshotRateHz) {
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.bandwidth(bytesPerSecond),
                cell -> cell.snapshotRateHz(snapshotRateHz));
        long[] pucks = crowd(stepper, 100, 0);
        stepper.cell.setImportance(pucks[0], 64);
        stepper.cell.setImportance(pucks[1], 1.0 / 4);
        Player player = stepper.join(roundTrip(100));
        player.eachTick = controls ->
                controls.set(Pilot.PUSH_Y, (player.client.simulation().tick() & 32) == 0 ? 1 : -1);
        stepper.runMillis(1000);

        long bytesBefore = stepper.server.count(Counter.SENT_BYTES);
        Map<Long, Integer> samples = samplesWhileShaken(stepper, player, pucks, 30_000);
        assertThat((stepper.server.count(Counter.SENT_BYTES) - bytesBefore) / 30.0)
                .isBetween(0.7 * bytesPerSecond, 1.0 * bytesPerSecond);
        assertThat(Arrays.stream(pucks).boxed())
                .allSatisfy(puck -> assertThat(samples.get(puck)).isGreaterThanOrEqualTo(2));
    }

    @ParameterizedTest
    @CsvSource({"10, 1, false", "9000, 1, true", "5000, 4, false"})
    void whatIsNearerOrMoreImportantDisplacesTheRestFromAFullView(
            int xUnits, int importance, boolean isAlwaysRelevant) {
        Stepper stepper = new Stepper(1);
        crowd(stepper, 4100, 5000);
        Player player = stepper.join(roundTrip(50));
        stepper.runUntil(() -> player.client.simulation().entityCount() == 4000);

        long newcomer = stepper.spawnPuck(xUnits, 0);
        stepper.cell.setImportance(newcomer, importance);
        stepper.cell.setAlwaysRelevant(newcomer, isAlwaysRelevant);
        stepper.runMillis(500);

        assertThat(player.client.simulation().exists(newcomer)).isTrue();
        assertThat(player.told.stream().filter(told -> told.what().equals("leave")))
                .hasSize(1);
    }

    @Test
    void aShortBudgetIsSharedByImportanceAndNearness() {
        Stepper stepper = new Stepper(1);
        long[] pucks = crowd(stepper, 300, 0);
        stepper.cell.setImportance(pucks[0], 4);
        stepper.world().set(pucks[2], Puck.X, Fixed.of(1536));
        Player player = stepper.join(roundTrip(100));
        stepper.connectionOf(player).setBandwidth(6000);
        Map<Long, Integer> samples = samplesWhileShaken(stepper, player, pucks, 20_000);

        double usual = samples.get(pucks[1]);
        assertThat(samples.get(pucks[0]) / usual).isBetween(3.0, 5.0);
        assertThat(usual / samples.get(pucks[2])).isBetween(3.0, 5.0);
        assertThat(samples.get(player.avatar())).isGreaterThan(590);
    }

    /** Emits so many hops in each tick for ten seconds, and returns the player once all has had time to arrive. */
    private static Player hearHops(Stepper stepper, int hopsPerTick) {
        long puck = stepper.spawnPuck(0, 0);
        Player player = stepper.join(roundTrip(50));
        stepper.runMillis(2000);
        for (int tick = 0; tick < 600; tick++) {
            IntStream.range(0, hopsPerTick).forEach(hop -> stepper.world().emit(Pucks.HOPPED, puck));
            long emittedAt = stepper.world().tick();
            stepper.runUntil(() -> stepper.world().tick() > emittedAt);
        }
        stepper.runMillis(400);
        return player;
    }

    @ParameterizedTest
    @CsvSource({"2000, 60, 1", "15000, 30, 55", "36000, 30, 130", "60000, 30, 200"})
    void eventsThatFitTheBudgetDoNotFallBehind(int bytesPerSecond, int snapshotRateHz, int hopsPerTick) {
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.bandwidth(bytesPerSecond),
                cell -> cell.snapshotRateHz(snapshotRateHz));

        assertThat(hearHops(stepper, hopsPerTick).told.stream()
                        .filter(told -> told.what().equals("hopped"))
                        .count())
                .isEqualTo(600L * hopsPerTick);
    }

    @Test
    void theLastEventOfAnEntityThatTheBudgetLeftOutIsStillTold() {
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> server.bandwidth(4000), cell -> {});
        long[] crowd = crowd(stepper, 100, 0);
        Player player = stepper.join(roundTrip(50));
        for (int i = 0; i < 50; i++) {
            long brief = stepper.spawnPuck(600, 0);
            samplesWhileShaken(stepper, player, crowd, 60);
            stepper.world().emit(Pucks.BURST, brief);
            stepper.world().despawn(brief);
        }
        stepper.runMillis(2000);

        assertThat(player.told).filteredOn(told -> told.what().equals("burst")).hasSize(50);
    }

    @Test
    void idleEntitiesCostNothingOnceAcknowledged() {
        long[] bits = new long[2];
        for (int i = 0; i < bits.length; i++) {
            Stepper stepper = new Stepper(1);
            Player player = stepper.join(roundTrip(100));
            crowd(stepper, 500 * i, 0);
            stepper.runMillis(3000);
            assertThat(player.client.simulation().entityCount()).isEqualTo(500 * i + 1);
            bits[i] = countOver(stepper, Counter.SNAPSHOT_BITS, 5000);
        }
        assertThat(bits[1]).isPositive().isEqualTo(bits[0]);
    }

    @Test
    void theRateHalvesUnderSustainedLossAndRecovers() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(100).withLossPercent(5));
        assertThat(countOver(stepper, Counter.SNAPSHOTS, 20_000)).isBetween(599L, 601L);

        OneWay.incoming(player.link).set(roundTrip(100).withLossPercent(40));
        stepper.runMillis(8000);
        assertThat(countOver(stepper, Counter.SNAPSHOTS, 10_000)).isBetween(149L, 151L);
        assertThat(stepper.connectionOf(player).lossPercent()).isBetween(25.0, 55.0);

        player.link.set(roundTrip(100));
        stepper.runMillis(10_000);
        assertThat(countOver(stepper, Counter.SNAPSHOTS, 10_000)).isBetween(299L, 301L);
    }

    @Test
    void aShortOutageDoesNotHalveTheRate() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.join(roundTrip(100));
        stepper.runMillis(2000);
        player.link.set(roundTrip(100).withLossPercent(100));
        stepper.runMillis(1500);
        player.link.set(roundTrip(100));
        assertThat(countOver(stepper, Counter.SNAPSHOTS, 10_000)).isBetween(299L, 301L);
    }
}
