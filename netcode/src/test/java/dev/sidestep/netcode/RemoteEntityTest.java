package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How entities that the client does not predict are drawn and announced, in each mode. */
class RemoteEntityTest {
    private final Stepper stepper =
            new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.interestRadius(2000));
    private final Simulation world = stepper.world();

    private Player watcher(RemoteMode mode) {
        Player player = stepper.join(roundTrip(100), client -> client.remoteMode(mode));
        player.frameNs = 4_000_000;
        stepper.runMillis(2000);
        return player;
    }

    /** A puck that slides 60 units a second, or 0.24 a frame. */
    private long slidingPuck() {
        long puck = stepper.spawnPuck(0, 0);
        world.set(puck, Puck.VX, Fixed.ONE);
        stepper.runMillis(1000);
        return puck;
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void theDelayAdaptsSoThatSteadyMotionStaysSteady(RemoteMode mode) {
        Player player = watcher(mode);
        long puck = slidingPuck();
        double calmDelay = player.client.interpolationDelayMillis();
        player.link.set(roundTrip(100).withJitter(Duration.ofMillis(30)).withLossPercent(5));
        Trail trail = new Trail(player, puck);
        stepper.runMillis(10_000);

        assertThat(calmDelay).isBetween(33.0, 70.0);
        assertThat(player.client.interpolationDelayMillis()).isBetween(calmDelay + 30, 150.0);
        assertThat(trail.steps().getMin()).isGreaterThan(0.21);
        assertThat(trail.steps().getMax()).isLessThan(0.27);
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void whenSnapshotsRunOutItMovesOnForABoundedTimeAndComesBackWithoutAJump(RemoteMode mode) {
        Player player = watcher(mode);
        long puck = slidingPuck();
        Trail trail = new Trail(player, puck);
        OneWay.incoming(player.link).set(roundTrip(100).withLossPercent(100));
        stepper.runMillis(1500);

        assertThat(trail.last() - Diagnostics.newestReceived(player.client, puck, Puck.X))
                .isCloseTo(15, within(0.01));
        OneWay.incoming(player.link).set(roundTrip(100));
        stepper.runMillis(3000);
        assertThat(trail.steps().getMin()).isNotNegative();
        assertThat(trail.longestStep()).isLessThan(4);
        assertThat(Fixed.toUnits(world.get(puck, Puck.X)) - trail.last()).isBetween(4.0, 14.0);
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void itComesToRestWhereItStoppedAndWakesWithoutAJump(RemoteMode mode) {
        Player player = watcher(mode);
        long puck = slidingPuck();
        Trail trail = new Trail(player, puck);
        world.set(puck, Puck.VX, 0);
        double restX = Fixed.toUnits(world.get(puck, Puck.X));
        stepper.runMillis(5000);

        assertThat(trail.last()).isCloseTo(restX, within(0.001));
        assertThat(trail.xs).allMatch(x -> x <= restX + (mode == RemoteMode.SIMULATE ? 2 : 0));
        world.set(puck, Puck.VX, Fixed.ONE);
        stepper.runMillis(1000);
        assertThat(trail.last() - restX).isBetween(50.0, 56.0);
        assertThat(trail.longestStep()).isLessThan(0.3);
        assertThat(player.client.count(Counter.UNDERRUN_FRAMES)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"INTERPOLATE, 0", "INTERPOLATE, 40", "INTERPOLATE, 500", "SIMULATE, 0", "SIMULATE, 40", "SIMULATE, 500"
    })
    void noPositionBetweenIsDrawnWhenTheSnapshotOfATeleportIsLost(RemoteMode mode, int lostMillis) {
        Player player = watcher(mode);
        long puck = slidingPuck();
        Trail remote = new Trail(player, puck);
        Trail own = new Trail(player, player.avatar());
        for (long entity : List.of(puck, player.avatar())) {
            world.set(entity, Puck.X, Fixed.of(1000));
            world.markTeleported(entity);
        }
        OneWay.incoming(player.link).set(roundTrip(100).withLossPercent(100));
        stepper.runMillis(lostMillis);
        OneWay.incoming(player.link).set(roundTrip(100));
        stepper.runMillis(1000);

        assertThat(remote.xs).allMatch(x -> x < 80 || x >= 999).anyMatch(x -> x > 1000);
        assertThat(own.xs).containsOnly(0.0, 1000.0);
        assertThat(player.toldOf(puck)).containsExactly("spawn", "teleport");
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void spawnLeaveEnterTeleportAndDespawnAreToldApart(RemoteMode mode) {
        Player player = watcher(RemoteMode.INTERPOLATE);
        long puck = stepper.spawnPuck(100, 0);
        stepper.cell.setRemoteMode(puck, mode);
        for (int x : new int[] {100, 5000, 100}) {
            world.set(puck, Puck.X, Fixed.of(x));
            stepper.runMillis(600);
            assertThat(player.client.simulation().exists(puck)).isEqualTo(x == 100);
        }
        world.markTeleported(puck);
        stepper.runMillis(600);
        world.despawn(puck);
        stepper.runMillis(600);

        assertThat(player.toldOf(puck)).containsExactly("spawn", "leave", "enter", "teleport", "despawn");
        assertThat(player.client.simulation().exists(puck)).isFalse();
    }
}
