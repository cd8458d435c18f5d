package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.bench.Depot.Cart;
import dev.sidestep.bench.Depot.Flag;
import dev.sidestep.bench.Depot.Hands;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.RayCast;
import dev.sidestep.movement.component.Agility;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.level.Level;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.PastView;
import dev.sidestep.netcode.View;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.Save;
import dev.sidestep.netcode.status.Counter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Features that have tests of their own, used together over a link of 150 ms with 5% loss. */
class CombinedFeaturesTest {
    private static final Depot DEPOT = new Depot(Depot.LEVEL);

    private final List<Venue> venues = new ArrayList<>();

    /** Keeps the hash of every tick. */
    private static final class Hashes implements CellHandler {
        final Map<Long, Long> byTick = new HashMap<>();

        @Override
        public void afterTick(Cell cell) {
            byTick.put(cell.simulation().tick(), cell.simulation().hash());
        }
    }

    @AfterEach
    void close() {
        venues.forEach(Venue::close);
    }

    private Venue open(Depot depot, CellHandler handler) {
        Venue venue = new Venue(depot.game, cell -> cell.handler(handler).predictionRadius(300));
        venues.add(venue);
        depot.rules.spawnMovingParts(venue.world());
        return venue;
    }

    private Venue open() {
        return open(DEPOT, new CellHandler() {});
    }

    private static long spawnPlayer(Venue venue, double x, double y) {
        return DEPOT.spawn(venue.world(), Hands.class, x, y);
    }

    private static void hold(Venue venue, Client client, Field key, double seconds) {
        client.controls().set(key, 1);
        venue.play(seconds);
        client.controls().set(key, 0);
    }

    private static double[] drawnPose(Client client, long part) {
        return MovingParts.of(client.simulation()).pose(part, client.view().shownTick(), new double[4]);
    }

    private static void assertOnDeck(ToDoubleBiFunction<Long, Field> drawn, long body, double[] pose) {
        assertThat(drawn.applyAsDouble(body, Movement.Z)).isCloseTo(pose[2] + Depot.DECK_HEIGHT, within(0.05));
    }

    private static void assertCarried(ToDoubleBiFunction<Long, Field> drawn, long load, long carrier) {
        for (Field axis : List.of(Movement.X, Movement.Y, Movement.Z)) {
            assertThat(drawn.applyAsDouble(load, axis) - drawn.applyAsDouble(carrier, axis))
                    .isCloseTo(axis == Movement.Z ? Depot.LOAD_HEIGHT : 0, within(0.001));
        }
    }

    private static void assertAllDrawTheRide(Venue venue, long lift, long rider, long flag) {
        for (Client client : venue.clients) {
            assertOnDeck(client.view()::getDouble, rider, drawnPose(client, lift));
            assertCarried(client.view()::getDouble, flag, rider);
        }
    }

    @Test
    void aFlagIsCarriedOntoALiftWhileWatchedAndSavedAndRecorded(@TempDir Path folder) {
        Hashes hashes = new Hashes();
        Venue venue = open(DEPOT, hashes);
        long lift = venue.parts().entity("lift");
        long flag = DEPOT.spawn(venue.world(), Flag.class, -280, 50);
        long rider = spawnPlayer(venue, -280, 0);
        Client carrier = venue.join(rider);
        Client near = venue.join(spawnPlayer(venue, -400, 200));
        Client far = venue.join(spawnPlayer(venue, 900, 900));
        Path file = folder.resolve("ride.sidestep");
        Recorder recorder = Recorder.builder(file).waitForDisk(true).start(venue.cell);
        long corrections = carrier.count(Counter.CORRECTIONS);

        hold(venue, carrier, Hands.TAKE, 0.6);
        assertThat(List.of(rider, flag)).allMatch(near.view()::isPredicted).noneMatch(far.view()::isPredicted);
        carrier.controls().set(Input.FORWARD, 1);
        venue.play(1, () -> venue.clients.forEach(client -> assertCarried(client.view()::getDouble, flag, rider)));
        carrier.controls().set(Input.FORWARD, 0);
        venue.play(1.5);
        assertThat(carrier.count(Counter.CORRECTIONS)).isEqualTo(corrections);
        venue.parts().loop(lift);
        long startTick = venue.world().tick();
        venue.play(1.2);

        Save save = Save.fromBytes(Save.of(venue.cell).toBytes());
        assertThat(Fixed.toUnits(venue.world().get(rider, Movement.Z))).isBetween(100.0, 250.0);
        corrections = carrier.count(Counter.CORRECTIONS);
        venue.play(8, () -> assertAllDrawTheRide(venue, lift, rider, flag));
        assertThat(carrier.count(Counter.CORRECTIONS)).isEqualTo(corrections);
        recorder.close();

        Hashes restoredHashes = new Hashes();
        Venue restored = open(DEPOT, restoredHashes);
        save.restore(restored.cell);
        restored.join(rider);
        restored.play(2, () -> assertAllDrawTheRide(restored, lift, rider, flag));
        assertThat(restoredHashes.byTick).hasSizeGreaterThan(400);
        assertThat(hashes.byTick).containsAllEntriesOf(restoredHashes.byTick);

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(DEPOT.game)).isEmpty();
            Playback playback = Playback.builder(recording, DEPOT.game).build();
            for (playback.seek(startTick); !playback.isAtEnd(); playback.advance(Venue.FRAME_NS)) {
                double[] pose = MovingParts.of(playback.simulation()).pose(lift, playback.shownTick(), new double[4]);
                assertOnDeck(playback::getDouble, rider, pose);
                assertCarried(playback::getDouble, flag, rider);
                assertThat(playback.simulation().hash()).isEqualTo(hashes.byTick.get(playback.tick()));
            }
        }
    }

    /** What a level shot from the eyes meets: a moving part, the target at the given place, or nothing. */
    private static long shoot(
            SimulationReader world, long shooter, long target, ToDoubleBiFunction<Long, Field> units) {
        return new RayCast()
                .aimAlong(
                        world.get(shooter, Movement.X),
                        world.get(shooter, Movement.Y),
                        Fixed.of(40),
                        world.get(shooter, Input.YAW),
                        0,
                        Fixed.of(1000))
                .againstMovingParts(MovingParts.of(world))
                .againstBody(
                        target,
                        Fixed.of(units.applyAsDouble(target, Movement.X)),
                        Fixed.of(units.applyAsDouble(target, Movement.Y)),
                        0,
                        Fixed.of(16),
                        Fixed.of(56))
                .entity();
    }

    @Test
    void aShotAtARunnerBehindAMovingDoorIsJudgedAsTheShooterSawIt() {
        Venue venue = open();
        long door = venue.parts().entity("door");
        long target = spawnPlayer(venue, 800, 450);
        long shooter = spawnPlayer(venue, 100, 600);
        Map<Long, Long> seen = new HashMap<>();
        Map<Long, Long> judged = new HashMap<>();
        Set<Long> judgedInThePresent = new HashSet<>();
        Client runner = venue.join(target);
        Client gunner = venue.join(builder -> builder.listener(new Gunner(target, seen)), shooter);
        venue.parts().loop(door);
        venue.play(1);

        Simulation world = venue.world();
        for (int leg = 0; leg < 12; leg++) {
            runner.controls().set(Input.SIDE, leg % 2 == 0 ? -1 : 1);
            venue.play(0.8, () -> {
                PastView past = venue.cell.asSeenBy(venue.connectionOf(gunner));
                judged.put(world.tick(), shoot(world, shooter, target, (e, axis) -> Fixed.toUnits(past.get(e, axis))));
                judgedInThePresent.add(shoot(world, shooter, target, (e, axis) -> Fixed.toUnits(world.get(e, axis))));
            });
        }

        assertThat(seen).containsAllEntriesOf(judged);
        assertThat(Set.copyOf(judged.values())).containsExactlyInAnyOrder(door, target);
        assertThat(judgedInThePresent).contains(Simulation.NO_ENTITY);
    }

    /** Aims where the target is drawn, and notes by tick what a shot would meet on this screen. */
    private record Gunner(long target, Map<Long, Long> seen) implements ClientListener {
        @Override
        public void beforeTick(Client client) {
            if (isReady(client)) {
                View view = client.view();
                double dx = view.getDouble(target, Movement.X) - view.getDouble(client.avatar(), Movement.X);
                double dy = view.getDouble(target, Movement.Y) - view.getDouble(client.avatar(), Movement.Y);
                client.controls().set(Input.YAW, Angle.ofRadians(Math.atan2(dy, dx)));
            }
        }

        @Override
        public void afterTick(Client client) {
            if (isReady(client)) {
                SimulationReader world = client.simulation();
                seen.put(world.tick(), shoot(world, client.avatar(), target, client.view()::getDouble));
            }
        }

        private boolean isReady(Client client) {
            return client.simulation().exists(target) && client.simulation().exists(client.avatar());
        }
    }

    @Test
    void agilityScalesARunUpARampAndAJumpWithNoCorrection() {
        Venue venue = open();
        Simulation world = venue.world();
        long body = spawnPlayer(venue, -800, -600);
        world.set(body, Agility.SPEED, Fixed.ONE / 2);
        world.set(body, Agility.GRAVITY, Fixed.ONE / 4);
        world.set(body, Agility.JUMP, Fixed.ONE / 2);
        Client client = venue.join(body);
        long corrections = client.count(Counter.CORRECTIONS);

        client.controls().set(Input.FORWARD, 1);
        venue.play(1);
        int startX = world.get(body, Movement.X);
        long startTick = world.tick();
        venue.play(0.6, () -> assertThat(world.get(body, Touch.NORMAL_X)).isNegative());
        assertThat(Fixed.toUnits(world.get(body, Movement.X) - startX) * 60 / (world.tick() - startTick))
                .isCloseTo(200, within(1.0));
        client.controls().set(Input.FORWARD, 0);
        venue.play(1);

        // Half the speed against a quarter of the gravity reaches the usual height.
        int groundZ = world.get(body, Movement.Z);
        List<Integer> heights = new ArrayList<>();
        hold(venue, client, Input.JUMP, 0.1);
        venue.play(2, () -> heights.add(world.get(body, Movement.Z) - groundZ));
        assertThat(Fixed.toUnits(Collections.max(heights))).isCloseTo(55.6, within(0.5));
        assertThat(Fixed.toUnits(heights.get(heights.size() - 1))).isCloseTo(0, within(0.05));
        assertThat(client.count(Counter.CORRECTIONS)).isEqualTo(corrections);
    }

    @Test
    void twoLocalPlayersRideOneLiftAndRunIntoEachOtherWithNoCorrection() {
        Venue venue = open();
        long lift = venue.parts().entity("lift");
        long[] riders = {spawnPlayer(venue, -40, 0), spawnPlayer(venue, 40, 0)};
        Client client = venue.join(riders);
        venue.parts().loop(lift);
        venue.play(1.5);
        long corrections = client.count(Counter.CORRECTIONS);

        List<Double> gaps = new ArrayList<>();
        View view = client.view();
        for (int turn = 0; turn < 24; turn++) {
            double dx = view.getDouble(riders[1], Movement.X) - view.getDouble(riders[0], Movement.X);
            double dy = view.getDouble(riders[1], Movement.Y) - view.getDouble(riders[0], Movement.Y);
            gaps.add(Math.hypot(dx, dy));
            for (int player = 0; player < 2; player++) {
                client.controls(player).set(Input.YAW, Angle.ofRadians(Math.atan2(dy, dx) + player * Math.PI));
                client.controls(player).set(Input.FORWARD, turn % 3 == 0 ? -1 : 1);
            }
            venue.play(0.2, () -> {
                assertOnDeck(view::getDouble, riders[0], drawnPose(client, lift));
                assertOnDeck(view::getDouble, riders[1], drawnPose(client, lift));
            });
        }

        assertThat(Collections.min(gaps)).isBetween(31.9, 33.0);
        assertThat(client.count(Counter.CORRECTIONS)).isEqualTo(corrections);
    }

    @Test
    void aCartIsBoardedParkedAndDrivenOnATurntableWithNoCorrection() {
        Venue venue = open();
        long turntable = venue.parts().entity("turntable");
        long cart = DEPOT.spawn(venue.world(), Cart.class, Depot.TURNTABLE_X + 100, Depot.TURNTABLE_Y);
        long driver = spawnPlayer(venue, Depot.TURNTABLE_X + 50, Depot.TURNTABLE_Y);
        Client client = venue.join(driver);
        venue.join(spawnPlayer(venue, -900, 900));
        venue.parts().loop(turntable);
        venue.play(1.5);
        long corrections = client.count(Counter.CORRECTIONS);

        hold(venue, client, Hands.TAKE, 0.1);
        venue.play(1);
        venue.play(8, () -> {
            for (Client each : venue.clients) {
                double radians = drawnPose(each, turntable)[3];
                assertThat(each.view().getDouble(cart, Movement.X))
                        .isCloseTo(Depot.TURNTABLE_X + 100 * Math.cos(radians), within(0.05));
                assertCarried(each.view()::getDouble, driver, cart);
            }
        });
        client.controls().set(Input.YAW, Angle.ofRadians(Math.PI));
        hold(venue, client, Input.FORWARD, 1.5);
        hold(venue, client, Hands.DROP, 0.1);
        venue.play(2);

        assertThat(venue.world().get(cart, Touch.GROUND)).isEqualTo(Simulation.NO_ENTITY);
        assertThat(venue.world().parentOf(driver)).isEqualTo(Simulation.NO_ENTITY);
        assertThat(client.count(Counter.CORRECTIONS)).isEqualTo(corrections);
    }

    @Test
    void theMostMovingPartsAreAllPredictedOnTheLeastBandwidthAndRecorded(@TempDir Path folder) {
        Level.Builder hall = Depot.hall();
        for (int i = 0; i < 128; i++) {
            double x = i % 16 * 120 - 960;
            double y = Math.floorDiv(i, 16) * 120 - 480;
            hall.movingPart(Depot.part("lift " + i, x, y, x + 100, y + 100, Depot.DECK_HEIGHT)
                    .move(0, 0, 100 + i, 2)
                    .build());
        }
        Depot depot = new Depot(hall.build());
        Venue venue = open(depot, new CellHandler() {});
        List<Long> lifts = IntStream.range(0, 128)
                .mapToObj(i -> venue.parts().entity("lift " + i))
                .toList();
        long rider = depot.spawn(venue.world(), Hands.class, 890, 410);
        Client client = venue.join(rider);
        venue.connectionOf(client).setBandwidth(2000);
        Path file = folder.resolve("lifts.sidestep");
        Recorder recorder = Recorder.builder(file).waitForDisk(true).start(venue.cell);
        lifts.forEach(venue.parts()::loop);
        // So little bandwidth takes three seconds to tell of them all, and the rider is then eased into place.
        venue.play(6);
        long corrections = client.count(Counter.CORRECTIONS);

        venue.play(4, () -> assertOnDeck(client.view()::getDouble, rider, drawnPose(client, lifts.get(127))));
        recorder.close();

        assertThat(client.count(Counter.CORRECTIONS)).isEqualTo(corrections);
        assertThat(lifts).allMatch(client.view()::isPredicted);
        double[] heights =
                lifts.stream().mapToDouble(lift -> drawnPose(client, lift)[2]).toArray();
        assertThat(heights).isSorted().doesNotHaveDuplicates();
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(depot.game)).isEmpty();
        }
    }
}
