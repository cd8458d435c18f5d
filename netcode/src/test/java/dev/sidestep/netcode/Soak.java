package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.transport.Addresses;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Two matches and a lobby under random faults, joins, leaves, moves, spawns and teleports. */
final class Soak {
    static final int RADIUS = 600;

    private static final int MAX_GUESTS = 6;
    private static final int MAX_PROPS = 80;
    private static final int STEPS_PER_CHECK = 8;
    private static final Duration PATIENCE = Duration.ofSeconds(40);
    private static final MessageTypes TYPES =
            MessageTypes.builder().reliable(Note.class).build();

    public static final class Mark extends SimComponent {
        public static final LongField VALUE = LongField.of("value");
    }

    /** A client numbers these afresh in each cell, and the cell sends them back. */
    record Note(String cell, int number, String padding) {}

    private record Prop(Cell cell, long id) {}

    final Stepper stepper;

    private final SplittableRandom random;
    private final List<Cell> cells = new ArrayList<>();
    private final Map<String, SyncAudit> audits = new HashMap<>();
    private final List<SoakGuest> guests = new ArrayList<>();
    private final List<Prop> props = new ArrayList<>();

    private static final class Host implements CellHandler {
        @Override
        public void onJoin(Cell cell, Connection member) {
            if (!cell.name().equals("lobby")) {
                new Yard.Handler().onJoin(cell, member);
                cell.simulation().set(member.avatar(), Pilot.SECRET, 1);
            }
        }

        @Override
        public void onMessage(Cell cell, Connection member, Record message) {
            assertThat(((Note) message).cell()).isEqualTo(cell.name());
            member.send(message);
        }
    }

    Soak(long seed) {
        random = new SplittableRandom(seed);
        Game game = Yard.builder().components(Mark.class).build();
        Consumer<Cell.Builder> match = cell -> Diagnostics.startTick(
                cell.game(game)
                        .handler(new Host())
                        .interestRadius(RADIUS)
                        .predictionRadius(random.nextInt(2) * RADIUS / 3.0)
                        .snapshotRateHz(List.of(20, 30, 60).get(random.nextInt(3))),
                (1L << 32) - random.nextInt(2000));
        stepper = new Stepper(seed, game, server -> server.messages(TYPES).timeout(PATIENCE), match);
        Cell.Builder second = stepper.server.newCell("pond");
        match.accept(second);
        cells.addAll(List.of(
                stepper.cell,
                second.open(),
                stepper.server.newCell("lobby").handler(new Host()).open()));
        audits.put("rink", stepper.audit);
        audits.put("pond", new SyncAudit(cells.get(1)));
    }

    void storm(int millis) {
        guests.forEach(guest -> guest.play(random.nextLong()));
        run(millis, () -> {
            disturbWorld();
            if (guests.size() < MAX_GUESTS && random.nextInt(60) == 0) {
                admit(client -> client.localPlayers(random.nextInt(4) == 0 ? 2 : 1));
            }
            if (!guests.isEmpty() && random.nextInt(4) == 0) {
                disturb(pick(guests));
            }
        });
    }

    /** Mends the links and stops all motion, after which every client must agree with the server. */
    void calm(int millis) {
        guests.forEach(SoakGuest::rest);
        stepper.server.connections().forEach(connection -> connection.setBandwidth(Integer.MAX_VALUE));
        run(millis, () -> props.forEach(prop -> prop.cell().simulation().set(prop.id(), Puck.VX, 0)));
        guests.forEach(guest -> guest.checkAgreesWith(stepper.connectionOf(guest.player)));
    }

    private void run(int millis, Runnable disturbance) {
        for (long step = 0; step < millis * 1_000_000L / Stepper.STEP_NS; step++) {
            stepper.step();
            for (SoakGuest guest : guests) {
                guest.follow(audits);
            }
            if (step % STEPS_PER_CHECK == 0) {
                props.removeIf(prop -> !prop.cell().simulation().exists(prop.id()));
                check();
                disturbance.run();
            }
        }
    }

    private void check() {
        assertThat(stepper.server.count(Counter.LARGEST_PACKET_BYTES)).isLessThanOrEqualTo(1200);
        audits.values()
                .forEach(
                        audit -> assertThat(audit.mismatches()).as("mismatches").isZero());
        for (Connection connection : stepper.server.connections()) {
            assertThat(connection.count(Counter.REJECTED_PACKETS))
                    .as("rejected by the server")
                    .isZero();
        }
        for (Cell cell : cells.subList(0, 2)) {
            Set<Long> pilots = new HashSet<>();
            cell.simulation().forEach(Pilot.class, pilots::add);
            assertThat(pilots)
                    .isEqualTo(Set.copyOf(cell.members().stream()
                            .flatMap(member ->
                                    IntStream.range(0, member.localPlayers()).mapToObj(member::avatar))
                            .toList()));
        }
        guests.forEach(SoakGuest::check);
    }

    private void disturbWorld() {
        int choice = random.nextInt(24);
        if (choice < 2 && props.size() < MAX_PROPS) {
            Cell cell = cells.get(choice);
            props.add(new Prop(cell, spawnProp(cell.simulation())));
            teleport(cell, props.get(props.size() - 1).id());
        } else if (!props.isEmpty()) {
            Prop prop = pick(props);
            Simulation world = prop.cell().simulation();
            switch (choice) {
                case 2 -> {
                    world.despawn(prop.id());
                    props.remove(prop);
                }
                case 3 -> teleport(prop.cell(), prop.id());
                case 4, 5 -> world.set(prop.id(), Puck.VX, Fixed.of(random.nextDouble(-4, 4)));
                case 6 -> toggleMark(world, prop.id());
                case 7 -> prop.cell().setRemoteMode(prop.id(), pick(List.of(RemoteMode.values())));
                case 8, 9, 10 -> bringToAPlayer(prop);
                case 11 -> attachAtRandom(prop);
                case 12 -> world.detach(prop.id());
                case 13 -> prop.cell().members().forEach(member -> member.setOwned(prop.id(), random.nextInt(8) == 0));
                case 14 ->
                    prop.cell()
                            .members()
                            .forEach(member -> member.setSeesOwnerFields(prop.id(), random.nextInt(4) == 0));
                default -> {}
            }
        }
    }

    private long spawnProp(Simulation world) {
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> Yard.spawnCoin(world, pick(List.of(Yard.Taking.values())), 0, 0);
            case 3 -> {
                long target = Yard.spawn(world, Yard.Target.class, 0, 0);
                world.set(target, Yard.Target.BY_COLUMN, random.nextBoolean());
                yield target;
            }
            case 4 -> Yard.spawn(world, Yard.Door.class, 0, 0);
            case 5 -> Yard.spawn(world, Yard.Flag.class, 0, 0);
            case 6 -> Yard.spawn(world, Yard.Car.class, 0, 0);
            default -> world.spawn(Puck.class);
        };
    }

    /** Near enough to be touched soon, and perhaps on one side only. */
    private void bringToAPlayer(Prop prop) {
        Simulation world = prop.cell().simulation();
        if (!prop.cell().members().isEmpty()) {
            long avatar = pick(prop.cell().members()).avatar();
            world.set(prop.id(), Puck.X, world.get(avatar, Puck.X) + 20 * world.get(avatar, Puck.VX));
            world.set(prop.id(), Puck.Y, world.get(avatar, Puck.Y) + 20 * world.get(avatar, Puck.VY));
            world.markTeleported(prop.id());
        }
    }

    private void attachAtRandom(Prop child) {
        Prop parent = pick(props);
        if (parent.cell() == child.cell()) {
            child.cell().simulation().attachTo(child.id(), parent.id(), Fixed.of(random.nextInt(-9, 9)), 0, 0);
        }
    }

    private void toggleMark(Simulation world, long entity) {
        if (world.has(entity, Mark.class)) {
            world.remove(entity, Mark.class);
        } else {
            world.add(entity, Mark.class);
            world.set(entity, Mark.VALUE, random.nextLong());
        }
    }

    private void teleport(Cell cell, long entity) {
        cell.simulation().set(entity, Puck.X, Fixed.of(random.nextInt(-RADIUS, RADIUS)));
        cell.simulation().set(entity, Puck.Y, Fixed.of(random.nextInt(-RADIUS, RADIUS)));
        cell.simulation().markTeleported(entity);
    }

    private void disturb(SoakGuest guest) {
        Player player = guest.player;
        if (!player.client.isInCell()) {
            return;
        }
        Connection connection = stepper.connectionOf(player);
        OneWay direction = random.nextBoolean() ? OneWay.incoming(player.link) : OneWay.outgoing(player.link);
        switch (random.nextInt(100)) {
            case 0 -> dismiss(guest).close();
            case 1 ->
                admit(client ->
                        client.reconnect(dismiss(guest).reconnectTicket()).localPlayers(connection.localPlayers()));
            case 2, 3 -> connection.moveTo(pick(cells));
            case 4 -> Addresses.change(player.end);
            case 5, 6 -> direction.set(LinkConditions.PERFECT.withLossPercent(100));
            case 7, 8 -> direction.hold();
            case 9, 10 -> player.nextFrameNs = stepper.nowNs + random.nextLong(2_000_000_000L);
            case 11, 12 -> connection.setBandwidth(random.nextInt(2000, 10_000));
            case 13, 14 ->
                player.client.setRemoteMode(random.nextBoolean() ? RemoteMode.SIMULATE : RemoteMode.INTERPOLATE);
            case 15, 16, 17 -> {
                if (connection.avatar() != Simulation.NO_ENTITY) {
                    teleport(connection.cell().orElseThrow(), connection.avatar());
                }
            }
            case 30 -> {
                if (connection.avatar() != Simulation.NO_ENTITY) {
                    connection.setPredictionRadius(random.nextInt(2) * random.nextInt(RADIUS));
                }
            }
            case 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29 -> guest.mend(randomLink());
            default -> guest.sendNote(random.nextInt(20) == 0 ? 3000 : 0);
        }
    }

    private void admit(Consumer<Client.Builder> options) {
        Player player = stepper.connect(
                randomLink(),
                options.andThen(client -> client.messages(TYPES)
                        .timeout(PATIENCE)
                        .connectTimeout(PATIENCE)
                        .inputDelayTicks(random.nextInt(2) * random.nextInt(8))));
        player.frameNs = 1_000_000_000L / random.nextInt(20, 240);
        guests.add(new SoakGuest(player).play(random.nextLong()));
    }

    private Client dismiss(SoakGuest guest) {
        guests.remove(guest);
        stepper.players.remove(guest.player);
        return guest.player.client;
    }

    private LinkConditions randomLink() {
        LinkConditions path = random.nextInt(3) == 0
                ? LinkConditions.PERFECT.withBottleneck(random.nextInt(64, 1000), random.nextInt(2000, 256_000))
                : LinkConditions.PERFECT;
        return path.withRoundTrip(Duration.ofMillis(random.nextInt(500)))
                .withJitter(Duration.ofMillis(random.nextInt(100)))
                .withLossPercent(random.nextInt(30))
                .withDuplicatePercent(random.nextInt(15));
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
