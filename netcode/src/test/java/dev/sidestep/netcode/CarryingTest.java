package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Yard.Car;
import dev.sidestep.netcode.Yard.Flag;
import dev.sidestep.netcode.Yard.Hands;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Attached entities over a link: flags that are carried, and pawns that drive. */
class CarryingTest {
    private final Stepper stepper = Yard.stepper(cell -> cell.interestRadius(1000));
    private final Simulation world = stepper.world();
    private final Player carrier = stepper.join(roundTrip(150));
    private final SimulationReader copy = carrier.client.simulation();

    /** Counts the frames in which a client has the flag attached, and checks each. */
    private static int[] watch(Player player, long flag) {
        int[] frames = {0};
        player.afterFrame = () -> {
            SimulationReader seen = player.client.simulation();
            if (seen.exists(flag) && seen.parentOf(flag) != Simulation.NO_ENTITY) {
                View view = player.client.view();
                assertThat(view.getDouble(flag, Puck.X) - view.getDouble(seen.parentOf(flag), Puck.X))
                        .isEqualTo(5);
                assertThat(view.getDouble(flag, Puck.Y)).isEqualTo(view.getDouble(seen.parentOf(flag), Puck.Y));
                frames[0]++;
            }
        };
        return frames;
    }

    @ParameterizedTest
    @CsvSource({"INTERPOLATE, 0", "SIMULATE, 0", "INTERPOLATE, 150"})
    void aFlagIsTakenAtOnceAndTrailsOnNoScreen(RemoteMode mode, int predictionRadius) {
        Player watcher = stepper.join(roundTrip(150).withLossPercent(5), client -> client.remoteMode(mode));
        stepper.cell.members().forEach(member -> member.setPredictionRadius(predictionRadius));
        long flag = Yard.spawn(world, Flag.class, 10, 0);
        stepper.runMillis(2000);
        int[] ownFrames = watch(carrier, flag);
        int[] watchedFrames = watch(watcher, flag);

        carrier.tap(Hands.USE);
        carrier.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(30);
        assertThat(copy.parentOf(flag)).isEqualTo(carrier.avatar());
        stepper.runMillis(3000);
        assertThat(ownFrames[0]).isGreaterThan(358);
        assertThat(watchedFrames[0]).isGreaterThan(300);

        carrier.tap(Hands.USE);
        stepper.runMillis(30);
        Trail dropped = new Trail(carrier, flag);
        stepper.runMillis(1000);
        double droppedAt = Fixed.toUnits(world.get(flag, Puck.X));
        assertThat(dropped.xs).allMatch(x -> Math.abs(x - droppedAt) <= 0.125);
        assertThat(watcher.client.view().getDouble(flag, Puck.X)).isCloseTo(droppedAt, within(0.125));
        assertThat(carrier.toldOf(flag)).hasSize(1);
        assertThat(carrier.corrections).isEmpty();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void aFlagThatChangesParentsIsAtItsNewOffsetAtOnce() {
        Player watcher = stepper.join(roundTrip(150));
        long pole = stepper.spawnPuck(0, 0);
        long flag = stepper.spawnPuck(0, 0);
        world.attachTo(pole, carrier.avatar(), 0, 0, 0);
        world.attachTo(flag, pole, Fixed.of(50), 0, 0);
        stepper.runMillis(2000);
        Set<Double> offsets = new HashSet<>();
        for (Player player : List.of(carrier, watcher)) {
            View view = player.client.view();
            player.afterFrame = () -> offsets.add(view.getDouble(flag, Puck.X) - view.getDouble(pole, Puck.X));
        }

        world.attachTo(flag, carrier.avatar(), Fixed.of(5), 0, 0);
        stepper.runMillis(1000);

        assertThat(offsets).containsOnly(50.0, 5.0);
    }

    @Test
    void aFlagThatTheServerDidNotGiveGoesBack() {
        long flag = Yard.spawn(world, Flag.class, 10, 0);
        stepper.runMillis(2000);

        carrier.tap(Hands.USE);
        carrier.client.controls().set(Pilot.PUSH_X, 1);
        world.set(carrier.avatar(), Puck.Y, Fixed.of(100));
        stepper.runUntil(() -> copy.parentOf(flag) != Simulation.NO_ENTITY);
        stepper.runMillis(1000);

        assertThat(copy.parentOf(flag)).isEqualTo(Simulation.NO_ENTITY);
        assertThat(carrier.client.view().getDouble(flag, Puck.X)).isEqualTo(10);
    }

    @Test
    void whatIsCarriedSendsNothingAndComesAndGoesWithItsCarrier() {
        long runner = stepper.spawnPuck(-1500, 0);
        world.set(runner, Puck.VX, Fixed.of(5));
        long pole = Yard.spawn(world, Flag.class, 0, 0);
        long flag = Yard.spawn(world, Flag.class, 0, 0);
        world.attachTo(flag, pole, Fixed.of(900), 0, 0);
        world.attachTo(pole, runner, Fixed.of(900), 0, 0);
        stepper.runMillis(500);
        carrier.afterFrame =
                () -> assertThat(List.of(copy.exists(pole), copy.exists(flag))).containsOnly(copy.exists(runner));

        stepper.runUntil(() -> world.get(runner, Puck.X) > 0);
        long updates = carrier.client.count(Counter.ENTITY_UPDATES);
        stepper.runMillis(1000);
        assertThat(carrier.client.count(Counter.ENTITY_UPDATES) - updates).isEqualTo(30);
        View view = carrier.client.view();
        assertThat(view.getDouble(flag, Puck.X)).isEqualTo(view.getDouble(runner, Puck.X) + 1800);
        stepper.runMillis(4000);

        assertThat(carrier.toldOf(flag)).containsExactly("enter", "leave");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 200})
    void onAPoorLinkAFlagWaitsForItsCarrier(int predictionRadius) {
        stepper.connectionOf(carrier).setPredictionRadius(predictionRadius);
        stepper.connectionOf(carrier).setBandwidth(2000);
        carrier.link.set(roundTrip(150).withLossPercent(20));
        List<Long> flags = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            flags.add(Yard.spawn(world, Flag.class, 0, 0));
            world.attachTo(flags.get(i), stepper.spawnPuck(100, 50), Yard.FLAG_OFFSET, 0, 0);
        }

        carrier.afterFrame = () -> assertThat(flags)
                .allMatch(flag -> !copy.exists(flag) || carrier.client.view().getDouble(flag, Puck.X) == 105);
        stepper.runUntil(() -> flags.stream().allMatch(copy::exists));
    }

    @Test
    void aFlagStaysWhereItsCarrierWasDespawned() {
        long runner = stepper.spawnPuck(0, 100);
        world.set(runner, Puck.VX, Fixed.ONE);
        long flag = Yard.spawn(world, Flag.class, 0, 0);
        world.attachTo(flag, runner, 0, 0, 0);
        stepper.runMillis(2000);
        Trail trail = new Trail(carrier, flag);
        double lastX = Fixed.toUnits(world.get(runner, Puck.X));

        world.despawn(runner);
        stepper.runMillis(1000);

        assertThat(copy.parentOf(flag)).isEqualTo(Simulation.NO_ENTITY);
        assertThat(trail.last()).isEqualTo(lastX);
        assertThat(trail.longestStep()).isLessThan(2.1);
    }

    @Test
    void aCarIsEnteredDrivenAndLeftWithNoRoundTripAndNoCorrection() {
        stepper.connectionOf(carrier).setPredictionRadius(100);
        long pawn = carrier.avatar();
        long car = Yard.spawn(world, Car.class, 10, 0);
        world.add(car, Pilot.class);
        world.set(car, Pilot.AMMO, 50);
        world.set(pawn, Pilot.AMMO, 7);
        stepper.runMillis(2000);
        carrier.corrections.clear();
        assertThat(copy.isSent(car, Pilot.AMMO)).isFalse();

        carrier.tap(Hands.USE);
        stepper.runMillis(20);
        carrier.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(50);
        assertThat(carrier.client.view().getDouble(car, Puck.X)).isGreaterThan(10);
        assertThat(world.parentOf(pawn)).isEqualTo(Simulation.NO_ENTITY);
        stepper.runMillis(2000);
        assertThat(List.of(copy.get(pawn, Pilot.AMMO), copy.get(car, Pilot.AMMO)))
                .containsExactly(7, 50);

        Trail trail = new Trail(carrier, car);
        carrier.tap(Hands.USE);
        stepper.runMillis(30);
        assertThat(copy.parentOf(pawn)).isEqualTo(Simulation.NO_ENTITY);
        stepper.runMillis(3000);

        assertThat(world.get(pawn, Puck.X) - world.get(car, Puck.X)).isGreaterThan(Fixed.of(500));
        assertThat(trail.steps().getMin()).isGreaterThan(-0.125);
        assertThat(copy.isSent(car, Pilot.AMMO)).isFalse();
        assertThat(carrier.corrections).isEmpty();
    }

    @Test
    void aPassengerPredictsWhatCarriesItButLearnsNoSecretOfIt() {
        long bus = Yard.spawn(world, Pilot.class, 5000, 0);
        world.set(bus, Pilot.AMMO, 3);
        world.set(bus, Pilot.PUSH_X, 1);
        world.attachTo(carrier.avatar(), bus, Fixed.of(-4000), 0, 0);
        stepper.runMillis(2000);

        assertThat(carrier.client.view().isPredicted(bus)).isTrue();
        assertThat(copy.get(bus, Pilot.AMMO)).isEqualTo(1_000_000);
        assertThat(copy.get(carrier.avatar(), Puck.X)).isGreaterThan(world.get(carrier.avatar(), Puck.X));
    }
}
