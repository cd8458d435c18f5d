package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a link does when it is narrow, long or has a deep queue. The round trip is 50 ms unless a test says otherwise. */
class SlowLinkTest {
    @SuppressWarnings("ArrayRecordComponent") // Its size is all that matters.
    record Blob(byte[] bytes) {}

    private static final MessageTypes TYPES =
            MessageTypes.builder().reliable(Blob.class).build();

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Record> heard = new ArrayList<>();
    private Consumer<Cell> eachTick = cell -> {};

    private Stepper start(Consumer<Server.Builder> serverOptions, Consumer<Cell.Builder> cellOptions) {
        return new Stepper(
                1,
                Pucks.builder().build(),
                server -> serverOptions.accept(server.messages(TYPES)),
                cell -> cellOptions.accept(cell.handler(new PuckHandler() {
                    @Override
                    public void beforeTick(Cell ticking) {
                        eachTick.accept(ticking);
                    }

                    @Override
                    public void onMessage(Cell in, Connection member, Record message) {
                        heard.add(message);
                    }
                })));
    }

    private Stepper start() {
        return start(server -> {}, cell -> {});
    }

    private static Player join(Stepper stepper, LinkConditions link) {
        return stepper.join(link, client -> client.messages(TYPES)).roam(1);
    }

    private static LinkConditions narrow(int kilobitsPerSecond, int queueBytes) {
        return roundTrip(50).withBottleneck(kilobitsPerSecond, queueBytes);
    }

    private static double secondsOf(int bytes, int kilobitsPerSecond) {
        return bytes * 8.0 / (kilobitsPerSecond * 1000);
    }

    private static double secondsUntil(Stepper stepper, BooleanSupplier done) {
        long startNs = stepper.nowNs;
        while (!done.getAsBoolean() && stepper.nowNs - startNs < 120_000_000_000L) {
            stepper.step();
        }
        return (stepper.nowNs - startNs) / 1e9;
    }

    /** Keeps this many pucks moving in ways that are hard to guess. */
    private void swarm(Stepper stepper, int count) {
        long[] pucks =
                LongStream.range(0, count).map(i -> stepper.spawnPuck(0, 0)).toArray();
        eachTick = cell -> {
            for (long puck : pucks) {
                cell.simulation().set(puck, Puck.VX, Fixed.of(random.nextDouble(-8, 8)));
                cell.simulation().set(puck, Puck.VY, Fixed.of(random.nextDouble(-8, 8)));
            }
        };
    }

    private static double percent(long part, long whole) {
        assertThat(whole).isPositive();
        return 100.0 * part / whole;
    }

    @ParameterizedTest
    @CsvSource({
        "512, 256000, 50, 0, 0",
        "512, 256000, 50, 0, 300",
        "512, 256000, 300, 0, 0",
        "512, 256000, 50, 5, 0",
        "512, 3000, 50, 0, 0",
        "128, 256000, 50, 0, 0",
        "2000, 16000, 100, 0, 0"
    })
    void aLargeMessageTakesAtMostTwiceTheLinksTimeWhilePlayGoesOn(
            int kilobits, int queueBytes, int roundTripMillis, int lossPercent, int movers) {
        Stepper stepper = start();
        swarm(stepper, movers);
        Player player = join(
                stepper,
                roundTrip(roundTripMillis).withBottleneck(kilobits, queueBytes).withLossPercent(lossPercent));
        stepper.runMillis(3000);
        Connection connection = stepper.connectionOf(player);
        long snapshots = player.client.count(Counter.SNAPSHOTS);
        long late = connection.count(Counter.LATE_INPUTS);
        long bytes = connection.count(Counter.SENT_BYTES);

        connection.send(new Blob(new byte[300_000]));
        double seconds = secondsUntil(stepper, () -> !player.messages.isEmpty());

        assertThat(seconds).isLessThan(2 * secondsOf(300_000, kilobits));
        assertThat((double) (connection.count(Counter.LATE_INPUTS) - late)).isLessThan(0.02 * 60 * seconds);
        assertThat((double) (player.client.count(Counter.SNAPSHOTS) - snapshots))
                .isGreaterThan(0.8 * 30 * seconds);
        if (movers == 0) {
            assertThat(connection.count(Counter.SENT_BYTES) - bytes).isLessThan(450_000);
        }
    }

    @Test
    void aShortQueueWastesLittleOfALongTransfer() {
        Stepper stepper = start();
        Player player = join(stepper, roundTrip(40).withBottleneck(1024, 16_000));
        stepper.runMillis(1000);
        Connection connection = stepper.connectionOf(player);
        connection.send(new Blob(new byte[1_000_000]));
        stepper.runUntil(() -> !player.messages.isEmpty());

        assertThat(connection.count(Counter.SENT_BYTES)).isLessThan(1_250_000);
        assertThat(player.client.count(Counter.SNAPSHOTS))
                .isGreaterThan(stepper.world().tick() / 2 * 8 / 10);
    }

    @Test
    void aClientsLargestMessageSharesANarrowUplinkWithItsInput() {
        Stepper stepper = start();
        Player player = join(stepper, narrow(128, 256_000));
        stepper.runMillis(3000);
        Connection connection = stepper.connectionOf(player);

        player.client.send(new Blob(new byte[65_000]));
        // The client's clock takes this long to move ahead by the queue that the message makes.
        stepper.runMillis(1500);
        long late = connection.count(Counter.LATE_INPUTS);
        double seconds = 1.5 + secondsUntil(stepper, () -> !heard.isEmpty());

        assertThat(seconds).isLessThan(2 * secondsOf(65_000, 128));
        assertThat((double) (connection.count(Counter.LATE_INPUTS) - late)).isLessThan(0.02 * 60 * seconds);
    }

    @ParameterizedTest
    @CsvSource({"256, 128000", "256, 4000", "64, 128000"})
    void joiningWithALargeSetupTakesAtMostTwiceTheLinksTime(int kilobits, int queueBytes) {
        Stepper stepper = start(server -> {}, cell -> cell.setup(new byte[169_000]));
        Player player = stepper.connect(narrow(kilobits, queueBytes), client -> client.messages(TYPES));

        double seconds = secondsUntil(stepper, () -> player.avatar() != Simulation.NO_ENTITY);

        assertThat(seconds).isLessThan(2 * secondsOf(169_000, kilobits));
        assertThat(stepper.server.count(Counter.SENT_BYTES)).isLessThan(250_000);
    }

    @ParameterizedTest
    @CsvSource({"200, 50, false", "200, 50, true", "200, 300, false", "64, 50, false"})
    void moreMovingEntitiesThanTheLinkCarriesLeaveItsQueueShort(
            int kilobits, int roundTripMillis, boolean narrowsLater) {
        Stepper stepper = start();
        swarm(stepper, 500);
        LinkConditions link = roundTrip(roundTripMillis).withBottleneck(kilobits, 256_000);
        Player player = join(stepper, narrowsLater ? roundTrip(roundTripMillis) : link);
        stepper.runMillis(3000);
        player.link.set(link);
        stepper.runMillis(5000);
        Connection connection = stepper.connectionOf(player);
        long bytes = player.client.count(Counter.RECEIVED_BYTES);
        DoubleSummaryStatistics roundTrips = new DoubleSummaryStatistics();
        player.afterFrame = () -> roundTrips.accept(connection.roundTripMillis());
        stepper.runMillis(30_000);

        assertThat(roundTrips.getMax() - roundTripMillis).isLessThan(300);
        assertThat(secondsOf((int) (player.client.count(Counter.RECEIVED_BYTES) - bytes), kilobits))
                .isGreaterThan(0.75 * 30);
        assertThat(percent(connection.count(Counter.LATE_INPUTS), connection.count(Counter.INPUT_TICKS)))
                .isLessThan(2);
        assertThat(player.client.simulation().entityCount()).isGreaterThan(500);
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"400, 0, 0", "50, 20, 10", "150, 30, 5"})
    void aLongerRouteOrJitterOrLossIsNotTakenForCongestion(int roundTripMillis, int jitterMillis, int lossPercent) {
        Stepper stepper = start();
        swarm(stepper, 500);
        Player player = join(stepper, roundTrip(20));
        stepper.runMillis(3000);
        player.link.set(roundTrip(roundTripMillis)
                .withJitter(Duration.ofMillis(jitterMillis))
                .withLossPercent(lossPercent));
        stepper.runMillis(5000);
        long bytes = stepper.server.count(Counter.SENT_BYTES);
        stepper.runMillis(10_000);

        assertThat(stepper.server.count(Counter.SENT_BYTES) - bytes).isGreaterThan(10 * 30 * 1200 * 85 / 100);
    }

    @ParameterizedTest
    @CsvSource({"1000, 0, 64", "1900, 0, 64", "1000, 10, 64", "150, 0, 1200", "150, 10, 1200", "1000, 0, 1200"})
    void noEventOrMessageIsLostAtAnyPlayableRoundTrip(int roundTripMillis, int lossPercent, int eventsPerSecond) {
        Game game = Pucks.builder().tickRateHz(64).build();
        List<Integer> told = new ArrayList<>();
        Stepper stepper = new Stepper(1, game, server -> server.messages(TYPES), cell -> cell.snapshotRateHz(64));
        long source = stepper.spawnPuck(0, 0);
        List<Record> messages = new ArrayList<>();
        Player player = stepper.join(
                roundTrip(roundTripMillis).withLossPercent(lossPercent),
                client -> client.messages(TYPES)
                        .connectTimeout(Duration.ofSeconds(30))
                        .listener(new ClientListener() {
                            @Override
                            public void onEvent(Client unused, Event event) {
                                told.add(event.get(Pucks.SPEED));
                            }

                            @Override
                            public void onMessage(Client unused, Record message) {
                                messages.add(message);
                            }
                        }));
        int emitted = 0;
        long puck = stepper.spawnPuck(0, 0);
        for (int step = 1; step <= 2000; step++) {
            for (; emitted < step * eventsPerSecond / 100; emitted++) {
                stepper.world().emit(Pucks.LANDED, source).set(Pucks.SPEED, emitted);
            }
            stepper.connectionOf(player).send(new Blob(new byte[100]));
            // More entities come and go than a client has handles.
            for (int i = 0; i < 3; i++) {
                stepper.world().despawn(puck);
                puck = stepper.spawnPuck(0, 0);
            }
            stepper.runMillis(10);
        }
        stepper.runMillis(1000 + (lossPercent == 0 ? 1 : 5) * roundTripMillis);

        assertThat(told).hasSize(emitted).isSorted();
        assertThat(messages).hasSize(2000);
        assertThat(player.client.simulation().entityCount()).isEqualTo(3);
        assertThat(player.client.simulation().exists(puck)).isTrue();
        assertThat(stepper.server.count(Counter.DROPPED_EVENTS)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void withMoreBandwidthASnapshotTakesSeveralPackets(int lossPercent) {
        Stepper stepper = start(server -> server.bandwidth(250_000), cell -> {});
        swarm(stepper, 1000);
        Player player = join(stepper, roundTrip(50).withLossPercent(lossPercent));
        stepper.runMillis(10_000);
        Client client = player.client;

        assertThat(client.count(Counter.RECEIVED_PACKETS)).isGreaterThan(2 * client.count(Counter.SNAPSHOTS));
        assertThat(client.count(Counter.SNAPSHOTS)).isBetween(295L, 310L);
        assertThat(percent(client.count(Counter.UNDERRUN_FRAMES), client.count(Counter.REMOTE_FRAMES)))
                .isLessThan(1);
        assertThat(player.corrections).isEmpty();
        assertThat(stepper.audit.checkedStates()).isGreaterThan(250_000);
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPathThatDropsLargePacketsIsNamed(boolean isInPlay) {
        Stepper stepper = start(server -> {}, cell -> cell.setup(new byte[isInPlay ? 0 : 5000]));
        Player player = stepper.connect(roundTrip(50), end -> new SmallMtu(end), client -> client.messages(TYPES));
        stepper.runMillis(1000);
        swarm(stepper, 500);
        stepper.runUntil(() -> player.disconnectedFor != null);

        assertThat(player.disconnectedFor).isEqualTo(DisconnectReason.TIMEOUT);
        assertThat(player.disconnectDetail).contains("small packets arrive", "MTU");
    }

    private record SmallMtu(Transport end) implements Transport {
        @Override
        public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
            return end.send(peer, packet, nowNs);
        }

        @Override
        public SocketAddress receive(ByteBuffer into, long nowNs) {
            int start = into.position();
            SocketAddress peer = end.receive(into, nowNs);
            return into.position() - start > 1000 ? receive(into.position(start), nowNs) : peer;
        }

        @Override
        public Optional<SocketAddress> serverPeer() {
            return end.serverPeer();
        }

        @Override
        public void close() {
            end.close();
        }
    }
}
