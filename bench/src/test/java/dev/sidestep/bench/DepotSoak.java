package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.bench.Depot.Cart;
import dev.sidestep.bench.Depot.Flag;
import dev.sidestep.bench.Depot.Hands;
import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.Bodies;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.component.Agility;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Travel;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.Save;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Players run, jump, carry and drive at random in the {@link Depot}, while its parts start and stop and their links change. */
final class DepotSoak implements AutoCloseable {
    private static final Depot DEPOT = new Depot(Depot.LEVEL);
    private static final List<Field> AXES = List.of(Movement.X, Movement.Y, Movement.Z);
    private static final List<Field> KEYS = List.of(Input.FORWARD, Input.SIDE, Input.JUMP, Hands.TAKE, Hands.DROP);

    /** On the lift, under it, on the turntable, in the doorway, on the pad and on the ramp. */
    private static final int[][] SPOTS = {{0, 0}, {150, 150}, {700, -600}, {480, 600}, {-600, 600}, {-550, -600}};

    private record Guest(Client client, LinkConditioner link, int localPlayers) {}

    private final SplittableRandom random;
    private final Venue venue;
    private final Simulation world;
    private final SyncAudit audit;
    private final List<Guest> guests = new ArrayList<>();
    private final List<Long> bodies = new ArrayList<>();
    private final List<Long> parts = new ArrayList<>();
    private final Set<Long> liftedThroughRoof = new HashSet<>();

    DepotSoak(long seed) {
        random = new SplittableRandom(seed);
        venue = new Venue(
                DEPOT.game,
                cell -> cell.handler(new Host())
                        .predictionRadius(random.nextInt(2) * 300)
                        .halfRateInput(random.nextBoolean()));
        world = venue.world();
        audit = new SyncAudit(venue.cell);
        DEPOT.rules.spawnMovingParts(world);
        world.forEach(Travel.class, parts::add);
        List.of(Flag.class, Flag.class, Cart.class, Cart.class).forEach(this::spawn);
        for (int localPlayers : new int[] {1, 1, 2}) {
            LinkConditioner link = new LinkConditioner(venue.server.connectLocally(), Venue.LOSSY, random.nextLong());
            Client client = venue.connect(link, builder -> builder.localPlayers(localPlayers));
            audit.watch(client);
            guests.add(new Guest(client, link, localPlayers));
        }
        venue.play(3);
    }

    private final class Host implements CellHandler {
        @Override
        public void onJoin(Cell cell, Connection member) {
            for (int player = 0; player < member.localPlayers(); player++) {
                member.setAvatar(player, spawn(Hands.class));
            }
        }
    }

    private long spawn(Class<? extends SimComponent> kind) {
        int[] spot = SPOTS[random.nextInt(SPOTS.length)];
        bodies.add(DEPOT.spawn(world, kind, spot[0] + random.nextInt(40), spot[1] + random.nextInt(40)));
        return bodies.get(bodies.size() - 1);
    }

    /** The recording of it must verify. */
    void storm(double seconds, Path file) {
        Recorder recorder =
                Recorder.builder(file).overwrite(true).waitForDisk(true).start(venue.cell);
        venue.play(seconds, () -> {
            check();
            disturbWorld();
            disturb(pick(guests));
        });
        recorder.close();
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(DEPOT.game)).isEmpty();
        }
    }

    /** With no key held, a save must have the cell's future. Once the parts stand too, all must draw what the server has. */
    void calm() {
        for (Guest guest : guests) {
            guest.link().set(Venue.LOSSY);
            IntStream.range(0, guest.localPlayers())
                    .forEach(player ->
                            KEYS.forEach(key -> guest.client().controls(player).set(key, 0)));
        }
        venue.play(2, this::check);
        Simulation restored = Simulation.create(DEPOT.game);
        Save.fromBytes(Save.of(venue.cell).toBytes()).restore(restored);
        venue.play(2, this::check);
        while (restored.tick() < world.tick()) {
            restored.step();
        }
        assertThat(restored.hash()).as("the future of a save").isEqualTo(world.hash());

        parts.forEach(venue.parts()::stop);
        venue.play(6, this::check);
        venue.clients.forEach(this::checkAgrees);
        assertThat(audit.checkedStates()).isPositive();
    }

    private void disturbWorld() {
        switch (random.nextInt(600)) {
            case 0, 1, 2 -> venue.parts().loop(pick(parts));
            case 3 -> venue.parts().forward(pick(parts));
            case 4 -> venue.parts().back(pick(parts));
            case 5 -> venue.parts().stop(pick(parts));
            case 6 -> world.set(pick(bodies), Agility.GRAVITY, Fixed.of(random.nextDouble(0.5, 2)));
            case 7, 8, 9, 10, 11, 12 -> teleport(pick(bodies));
            default -> {}
        }
    }

    private void teleport(long body) {
        int[] spot = SPOTS[random.nextInt(SPOTS.length)];
        world.detach(body);
        Bodies.of(world).teleport(body, Fixed.of(spot[0]), Fixed.of(spot[1]), Fixed.of(random.nextInt(400)));
    }

    private void disturb(Guest guest) {
        Controls controls = guest.client().controls(random.nextInt(guest.localPlayers()));
        if (random.nextInt(3) == 0) {
            Field key = pick(KEYS);
            controls.set(key, random.nextInt(key == Hands.DROP ? 20 : 2) == 0 ? 1 : 0);
        } else if (random.nextInt(10) == 0) {
            controls.set(Input.YAW, random.nextInt());
        } else if (random.nextInt(200) == 0) {
            guest.link()
                    .set(LinkConditions.PERFECT
                            .withRoundTrip(Duration.ofMillis(random.nextInt(400)))
                            .withJitter(Duration.ofMillis(random.nextInt(60)))
                            .withLossPercent(random.nextInt(8) == 0 ? 100 : random.nextInt(20)));
        }
    }

    private void check() {
        assertThat(audit.mismatches()).as("mismatches").isZero();
        assertThat(venue.cell.failure()).isEmpty();
        for (long body : bodies) {
            // A load may be held over the ceiling, and if it is let go there, it lands on the roof.
            if (units(body, Movement.Z) + Fixed.toUnits(world.get(body, Body.HEIGHT)) <= Depot.HEIGHT) {
                liftedThroughRoof.remove(body);
            } else if (world.parentOf(body) != Simulation.NO_ENTITY) {
                liftedThroughRoof.add(body);
            }
            boolean isInside = Math.abs(units(body, Movement.X)) < Depot.HALF_WIDTH
                    && Math.abs(units(body, Movement.Y)) < Depot.HALF_WIDTH
                    && units(body, Movement.Z) > -1
                    && (units(body, Movement.Z) < Depot.HEIGHT || liftedThroughRoof.contains(body));
            assertThat(isInside).as("%s is in the hall", body).isTrue();
        }
        for (Client client : venue.clients) {
            assertThat(client.whyDisconnected()).isEmpty();
            client.simulation().forEach(Attachment.class, load -> checkCarried(client, load));
        }
    }

    private static void checkCarried(Client client, long load) {
        long carrier = client.simulation().parentOf(load);
        if (carrier != Simulation.NO_ENTITY) {
            for (Field axis : AXES) {
                assertThat(client.view().getDouble(load, axis) - client.view().getDouble(carrier, axis))
                        .as("%s of a load from its carrier", axis)
                        .isCloseTo(axis == Movement.Z ? Depot.LOAD_HEIGHT : 0, within(0.001));
            }
        }
    }

    private void checkAgrees(Client client) {
        for (long part : parts) {
            assertThat(MovingParts.of(client.simulation()).progress(part))
                    .isEqualTo(venue.parts().progress(part));
        }
        for (long body : bodies) {
            assertThat(client.simulation().parentOf(body)).isEqualTo(world.parentOf(body));
            for (Field axis : AXES) {
                assertThat(client.view().getDouble(body, axis))
                        .as("%s of %s", axis, Simulation.describe(body))
                        .isCloseTo(units(body, axis), within(0.125));
            }
        }
    }

    private double units(long body, Field field) {
        return Fixed.toUnits(world.get(body, field));
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }

    @Override
    public void close() {
        venue.close();
    }
}
