package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Aspect;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Yard.Crate;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each client predicts what is near its avatars. */
class ProximityTest {
    private static final int DISTANCE = 200;

    private Stepper stepper = Yard.stepper(cell -> cell.predictionRadius(DISTANCE));

    private Simulation world() {
        return stepper.world();
    }

    private Player settled() {
        Player player = stepper.join(roundTrip(150));
        stepper.runMillis(2000);
        return player;
    }

    private boolean isPredictedAt(Player player, long entity, double xUnits) {
        world().set(entity, Puck.X, Fixed.of(xUnits));
        stepper.runMillis(1500);
        return player.client.view().isPredicted(entity);
    }

    @Test
    void anEntityIsPredictedFromTheDistanceUntilAQuarterFurtherAndForEachClientApart() {
        Player player = settled();
        Player far = settled();
        world().set(far.avatar(), Puck.Y, Fixed.of(1000));
        long prop = stepper.spawnPuck(1000, 0);

        assertThat(Stream.of(201, 199, 249, 251, 201).map(x -> isPredictedAt(player, prop, x)))
                .containsExactly(false, true, true, false, false);
        assertThat(isPredictedAt(player, prop, 10)).isTrue();
        assertThat(far.client.view().isPredicted(prop)).isFalse();
        stepper.connectionOf(player).setPredictionRadius(0);
        stepper.connectionOf(far).setPredictionRadius(2000);
        assertThat(isPredictedAt(player, prop, 10)).isFalse();
        assertThat(far.client.view().isPredicted(prop)).isTrue();
    }

    @Test
    void aRuleNarrowsTheChoiceAndAModeOverridesIt() {
        stepper = Yard.stepper(cell -> cell.predictionRadius(DISTANCE)
                .predictionRule((member, entity, isPredicted) -> world().has(entity, Crate.class)));
        Player player = settled();
        long crate = Yard.spawn(world(), Crate.class, 0, 100);

        assertThat(isPredictedAt(player, stepper.spawnPuck(0, 100), 0)).isFalse();
        assertThat(isPredictedAt(player, crate, 1000)).isFalse();
        assertThat(isPredictedAt(player, crate, 0)).isTrue();
        stepper.cell.setRemoteMode(crate, RemoteMode.INTERPOLATE);
        assertThat(isPredictedAt(player, crate, 0)).isFalse();
    }

    @Test
    void aRuleWithNoDistanceDecidesAlone() {
        stepper = Yard.stepper(cell -> cell.predictionRule(
                (member, entity, isPredicted) -> world().get(entity, Puck.X) > Fixed.of(isPredicted ? 4000 : 5000)));
        Player player = settled();
        long prop = stepper.spawnPuck(0, 0);

        assertThat(Stream.of(4500, 5500, 4500, 3500).map(x -> isPredictedAt(player, prop, x)))
                .containsExactly(false, true, true, false);
    }

    @ParameterizedTest
    @CsvSource({"INTERPOLATE, 0", "SIMULATE, 0", "INTERPOLATE, 5"})
    void aPasserByNeverJumpsAndNeverGoesBackward(RemoteMode mode, int lossPercent) {
        Player player = stepper.join(roundTrip(150).withLossPercent(lossPercent), client -> client.remoteMode(mode));
        player.frameNs = 4_000_000;
        long passer = stepper.spawnPuck(-1000, 50);
        world().set(passer, Puck.VX, Fixed.of(4));
        stepper.runMillis(2000);
        Trail trail = new Trail(player, passer);

        stepper.runUntil(() -> world().get(passer, Puck.X) > Fixed.of(100));
        assertThat(trail.last()).isGreaterThan(110);
        stepper.runUntil(() -> world().get(passer, Puck.X) > Fixed.of(1000));

        // It moves 0.96 units a frame, and half that more or less in a handover.
        assertThat(trail.steps().getMin()).isGreaterThan(0.35);
        assertThat(trail.steps().getMax()).isLessThan(1.6);
        assertThat(trail.last()).isLessThan(1000);
        assertThat(player.toldOf(passer)).hasSize(1);
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void anEntityThatBrakesAsItLeavesPredictionDoesNotOvershoot() {
        Player player = settled();
        player.frameNs = 4_000_000;
        for (int brakeAt = 200; brakeAt < 400; brakeAt += 20) {
            long runner = Yard.spawn(world(), Pilot.class, 0, 0);
            world().set(runner, Puck.VX, Fixed.of(brakeAt / 7.0));
            stepper.runUntil(() -> player.client.simulation().exists(runner));
            Trail trail = new Trail(player, runner);
            stepper.runMillis(2000);

            assertThat(trail.steps().getMin()).as("stopping at %d", brakeAt).isGreaterThan(-0.125);
            assertThat(trail.last()).isCloseTo(brakeAt, within(0.125));
        }
    }

    @Test
    void anEntityKeepsToACurvedPathInBothHandovers() {
        Game game = Yard.builder().system(Phase.FORCES, OrbitSystem::new).build();
        stepper = new Stepper(1, game, server -> {}, cell -> {});
        Player player = settled();
        long moon = Yard.spawn(world(), Crate.class, 100, 0);
        stepper.runMillis(1000);
        DoubleSummaryStatistics radii = new DoubleSummaryStatistics();
        View view = player.client.view();
        player.afterFrame = () -> radii.accept(Math.hypot(view.getDouble(moon, Puck.X), view.getDouble(moon, Puck.Y)));

        for (RemoteMode mode : List.of(RemoteMode.PREDICT, RemoteMode.INTERPOLATE)) {
            stepper.cell.setRemoteMode(moon, mode);
            stepper.runMillis(1500);
            assertThat(view.isPredicted(moon)).isEqualTo(mode == RemoteMode.PREDICT);
        }

        assertThat(radii.getMin()).isGreaterThan(99);
        assertThat(radii.getMax()).isLessThan(101);
    }

    /** Takes each crate round the origin once a second. */
    static final class OrbitSystem extends SimSystem {
        OrbitSystem() {
            super(Aspect.all(Crate.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int angle = (int) tick() * (Angle.QUARTER / 15);
                set(Puck.X, rows.get(i), 100 * Angle.cos(angle));
                set(Puck.Y, rows.get(i), 100 * Angle.sin(angle));
            }
        }
    }

    @Test
    void aBallPassesBetweenOwnersWithNoJumpOnAnyScreen() {
        stepper = Yard.stepper(cell -> {});
        List<Player> players = List.of(settled(), settled());
        long ball = stepper.spawnPuck(0, 0);
        world().set(ball, Puck.VX, Fixed.of(4));
        players.forEach(player -> player.frameNs = 4_000_000);
        stepper.runMillis(2000);
        List<Trail> trails =
                players.stream().map(player -> new Trail(player, ball)).toList();

        for (int pass = 0; pass < 12; pass++) {
            stepper.connectionOf(players.get(pass % 2)).setAvatar(Simulation.NO_ENTITY);
            stepper.connectionOf(players.get(1 - pass % 2)).setAvatar(ball);
            stepper.runMillis(100 + 100 * pass);
        }

        for (Trail trail : trails) {
            assertThat(trail.steps().getMin()).isGreaterThan(0.35);
            assertThat(trail.steps().getMax()).isLessThan(1.6);
        }
    }

    @Test
    void predictedEntitiesAtRestCostNothingAndAWrongPushIsStillPutRight() {
        Player player = settled();
        stepper.runMillis(3000);
        long alone = bytesInASecond(player);
        for (int i = 0; i < 200; i++) {
            stepper.spawnPuck(i - 100, 100);
        }
        long crate = Yard.spawn(world(), Crate.class, 30, 0);
        stepper.runMillis(3000);

        assertThat(player.client.view().isPredicted(crate)).isTrue();
        assertThat(bytesInASecond(player)).isLessThanOrEqualTo(alone + 30);

        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runUntil(() -> player.client.simulation().get(crate, Puck.VX) > 0);
        world().set(player.avatar(), Puck.Y, Fixed.of(-50));
        stepper.runMillis(300);
        assertThat(player.client.simulation().get(crate, Puck.X)).isEqualTo(Fixed.of(30));
    }

    private long bytesInASecond(Player player) {
        LongSupplier total =
                () -> player.client.count(Counter.RECEIVED_BYTES) + player.client.count(Counter.SENT_BYTES);
        long before = total.getAsLong();
        stepper.runMillis(1000);
        return total.getAsLong() - before;
    }

    @Test
    void aShotKeepsItsPlaceAmongMorePropsThanCanBePredicted() {
        Player player = settled();
        for (int i = 0; i < 300; i++) {
            stepper.spawnPuck(i - 150, 100);
        }
        stepper.runMillis(3000);
        player.told.clear();

        player.tap(Pilot.FIRE);
        stepper.runUntil(() -> !player.told.isEmpty());
        long dart = player.told.get(0).entity();
        player.afterFrame = () -> assertThat(player.client.view().isPredicted(dart))
                .isEqualTo(player.client.simulation().exists(dart));
        stepper.runMillis(1500);

        assertThat(player.toldOf(dart)).containsExactly("spawn", "despawn", "predicted burst", "confirmed burst");
        assertThat(stepper.server.count(Counter.UNPREDICTED_ENTITIES)).isPositive();
    }

    @Test
    void aPlacedMineCanBeGivenUp() {
        Player player = settled();
        player.tap(Pilot.FIRE);
        List<Long> darts = new ArrayList<>();
        stepper.runUntil(() -> {
            world().forEach(Dart.class, darts::add);
            return !darts.isEmpty();
        });
        long mine = darts.get(0);
        world().remove(mine, Dart.class);
        world().set(mine, Puck.VX, 0);
        assertThat(isPredictedAt(player, mine, 50)).isTrue();

        stepper.connectionOf(player).setOwned(mine, false);

        assertThat(isPredictedAt(player, mine, 50)).isFalse();
        assertThat(player.toldOf(mine)).containsExactly("spawn");
    }

    @Test
    void anotherPlayersChangeOfInputIsNotThisPlayersMisprediction() {
        Player player = settled();
        Player other = settled().roam(1);
        stepper.connectionOf(player).setPredictionRadius(100_000);
        stepper.runMillis(10_000);

        assertThat(player.client.view().isPredicted(other.avatar())).isTrue();
        assertThat(player.client.count(Counter.REPLAYED_TICKS)).isGreaterThan(1000);
        assertThat(player.corrections).isEmpty();
        assertThat(player.client.count(Counter.CORRECTIONS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 5000})
    void norIsWhatAnotherPlayerDoesToAnEntityThatThisOnePredicts(int distance) {
        Player player = settled();
        Player other = settled();
        world().set(other.avatar(), Puck.Y, Fixed.of(distance));
        long target = Yard.spawn(world(), Yard.Target.class, 50, 50);
        world().set(target, Puck.VX, Fixed.ONE / 64);
        stepper.runMillis(2000);

        for (int shot = 0; shot < 8; shot++) {
            other.tap(Yard.Hands.ZAP);
            stepper.runMillis(516);
        }

        assertThat(player.client.view().isPredicted(target)).isTrue();
        assertThat(player.client.simulation().get(target, Yard.Target.HEALTH)).isEqualTo(20);
        assertThat(player.corrections).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pushingACrateCausesNoCorrectionIfItIsPredicted(boolean isPredicted) {
        Player player = settled();
        stepper.connectionOf(player).setPredictionRadius(isPredicted ? DISTANCE : 0);
        long crate = Yard.spawn(world(), Crate.class, 400, 0);
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(20_000);

        assertThat(world().get(crate, Puck.X)).isGreaterThan(Fixed.of(1000));
        assertThat(player.corrections.size()).isBetween(isPredicted ? 0 : 200, isPredicted ? 0 : 600);
    }

    @ParameterizedTest
    @CsvSource({"150, 4, 4", "0, 16, 0"})
    void anInputDelayShortensThePredictionAsFarAsTheRoundTripAllows(
            int roundTripMillis, int delayTicks, int leastTaken) {
        Player prompt = stepper.join(roundTrip(roundTripMillis));
        Player delayed = stepper.join(roundTrip(roundTripMillis), client -> client.inputDelayTicks(delayTicks));
        stepper.runMillis(3000);
        long leadTicks =
                prompt.client.simulation().tick() - delayed.client.simulation().tick();
        assertThat(leadTicks).isBetween(leastTaken - 1L, leastTaken + 2L);

        prompt.client.controls().set(Pilot.PUSH_X, 1);
        delayed.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(1000);
        assertThat(world().get(delayed.avatar(), Puck.X))
                .isCloseTo(world().get(prompt.avatar(), Puck.X), within(Fixed.of(4)));
        delayed.roam(1);
        stepper.runMillis(5000);

        assertThat(delayed.corrections).isEmpty();
        assertThat(delayed.client.count(Counter.TIMELINE_RESETS)).isZero();
        assertThat(stepper.connectionOf(delayed).count(Counter.LATE_INPUTS)).isZero();
    }

    @Test
    void aBadDistanceOrDelayIsRefused() {
        assertThatThrownBy(() -> stepper.server.newCell("a").predictionRadius(Double.NaN))
                .hasMessageContaining("0 to 100,000");
        assertThatThrownBy(() -> stepper.server
                        .newCell("a")
                        .game(Game.builder().build())
                        .predictionRadius(5)
                        .open())
                .hasMessageContaining("placedBy");
        assertThatThrownBy(() -> stepper.join(roundTrip(0), client -> client.inputDelayTicks(17)))
                .hasMessageContaining("0 to 16");
    }
}
