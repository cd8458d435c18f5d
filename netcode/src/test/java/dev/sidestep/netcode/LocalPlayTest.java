package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Single player and listen servers. */
@Timeout(60)
class LocalPlayTest {
    private final Game game = Pucks.builder().build();
    private final List<Client> clients = new ArrayList<>();
    private Server server;
    private Cell cell;
    private long nowNs;

    private void serve(Server.Builder builder) {
        server = builder.build();
        cell = server.newCell("rink").game(game).handler(new PuckHandler()).open();
    }

    private Client join(Transport transport, Consumer<Client.Builder> options) {
        Client.Builder builder = Client.builder(transport).game(game);
        options.accept(builder);
        Client client = builder.build();
        clients.add(client);
        runMillis(500);
        return client;
    }

    private Client join(Transport transport) {
        return join(transport, client -> {});
    }

    private void runMillis(int millis) {
        for (int elapsed = 0; elapsed < millis; elapsed += 5) {
            nowNs += 5_000_000;
            for (int i = 0; i < clients.size(); i++) {
                clients.get(i).poll(nowNs);
            }
            server.poll(nowNs);
        }
    }

    private static DisconnectReason reasonOf(Client client) {
        return client.whyDisconnected().orElseThrow().reason();
    }

    @Test
    void aSinglePlayerSteersWithNoTransportAndIsToldOfTheEnd() {
        serve(Server.builder());
        Client client = join(server.connectLocally());
        client.controls().set(Pilot.PUSH_X, 1);
        runMillis(1000);
        assertThat(cell.simulation().get(client.avatar(), Puck.X)).isGreaterThan(Fixed.of(100));
        assertThat(client.whyDisconnected()).isEmpty();

        server.close();
        runMillis(10);
        assertThat(reasonOf(client)).isEqualTo(DisconnectReason.SHUTDOWN);
        assertThatIllegalStateException().isThrownBy(server::connectLocally).withMessage("the server is closed");
    }

    @Test
    void theHostNeedsNoTokenTakesASlotAndIsNotReplacedByAGuest() {
        MemoryNetwork network = new MemoryNetwork(1);
        Transport end = network.listen();
        ServerKey key = ServerKey.generate();
        ConnectToken token = ConnectToken.mint(key, 1, Instant.ofEpochMilli(Long.MAX_VALUE), new byte[0]);
        serve(Server.builder(end).key(key).maxClients(2));

        Client host = join(server.connectLocally());
        assertThat(reasonOf(join(network.connect(end)))).isEqualTo(DisconnectReason.BAD_TOKEN);
        Client guest = join(network.connect(end), client -> client.token(token));
        assertThat(reasonOf(join(server.connectLocally()))).isEqualTo(DisconnectReason.SERVER_FULL);

        assertThat(server.connections()).map(Connection::clientId).containsExactly(-1L, 1L);
        assertThat(host.simulation().exists(guest.avatar())).isTrue();
        assertThat(guest.simulation().exists(host.avatar())).isTrue();
    }

    @Test
    void aRunUnderLagRepeatsThoughTheServersSecretsDoNot() {
        List<Long> outcomes = new ArrayList<>();
        List<String> tickets = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            clients.clear();
            nowNs = 0;
            serve(Server.builder());
            LinkConditions bad =
                    roundTrip(300).withJitter(Duration.ofMillis(40)).withLossPercent(20);
            Player player = new Player().roam(1);
            player.client = Client.builder(new LinkConditioner(server.connectLocally(), bad, 7))
                    .game(game)
                    .listener(player)
                    .build();
            clients.add(player.client);
            runMillis(10_000);
            outcomes.add(player.predictedHash ^ cell.simulation().hash() ^ server.count(Counter.RECEIVED_BYTES));
            tickets.add(player.client.reconnectTicket().toText());
            assertThat(player.client.count(Counter.TICKS)).isGreaterThan(300);
        }
        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
        assertThat(tickets).doesNotHaveDuplicates();
    }

    @Test
    void aPauseEndsNothingButALinkThatIsClosedTimesOut() {
        serve(Server.builder());
        Transport link = server.connectLocally();
        Client client = join(link);
        for (int pause = 0; pause < 3; pause++) {
            nowNs += 60_000_000_000L;
            client.poll(nowNs);
        }
        for (int pause = 0; pause < 3; pause++) {
            nowNs += 60_000_000_000L;
            server.poll(nowNs);
        }
        runMillis(500);
        assertThat(client.isInCell()).isTrue();
        assertThat(cell.members()).hasSize(1);

        link.close();
        runMillis(10_100);
        assertThat(cell.members()).isEmpty();
    }

    @Test
    void anEventThatWaitedForTenMinutesDoesNotHoldUpLaterOnes() {
        serve(Server.builder());
        long puck = cell.simulation().spawn(Puck.class);
        List<Long> heardTicks = new ArrayList<>();
        join(
                server.connectLocally(),
                client -> client.listener(new ClientListener() {
                    @Override
                    public void onEvent(Client unused, Event event) {
                        heardTicks.add(event.tick());
                    }
                }));
        while (cell.simulation().tick() < 45_000) {
            nowNs += 16_000_000;
            server.poll(nowNs);
            // By then the client's queue is full, so this waits on the server.
            if (cell.simulation().tick() == 10_000) {
                cell.simulation().emit(Pucks.BURST, puck);
            }
        }
        runMillis(5000);
        cell.simulation().emit(Pucks.BURST, puck);
        runMillis(1000);

        assertThat(heardTicks).first().isEqualTo(10_001L);
        assertThat(heardTicks.get(heardTicks.size() - 1)).isGreaterThan(45_000);
    }

    @Test
    void aClientThatIsKickedInALongPauseLearnsOfItAfterward() {
        serve(Server.builder());
        Client client = join(server.connectLocally());
        clients.clear();
        runMillis(400_000);
        server.connections().get(0).kick("idle");
        runMillis(20_000);

        clients.add(client);
        runMillis(100);
        assertThat(client.whyDisconnected().map(Disconnect::detail)).contains("idle");
    }

    @Test
    void aClientWhoseHandshakeLapsedInAPauseDoesNotWaitForEver() {
        serve(Server.builder());
        Client client = Client.builder(server.connectLocally()).game(game).build();
        for (int exchange = 0; exchange < 2; exchange++) {
            client.poll(nowNs);
            server.poll(nowNs);
        }
        runMillis(20_000);

        clients.add(client);
        runMillis(11_000);
        assertThat(client.whyDisconnected().map(Disconnect::reason)).contains(DisconnectReason.TIMEOUT);
    }

    @Test
    void aCrowdOfLocalClientsMeetsNoRateLimit() {
        serve(Server.builder().handshakesPerSecond(1));
        for (int i = 0; i < 8; i++) {
            clients.add(Client.builder(server.connectLocally()).game(game).build());
        }
        runMillis(50);
        assertThat(cell.members()).hasSize(8);
    }

    @Test
    void onlyALocalClientIsToldWhatACellThrew() {
        MemoryNetwork network = new MemoryNetwork(1);
        Transport end = network.listen();
        server = Server.builder(end).build();
        server.newCell("doomed")
                .game(game)
                .handler(new CellHandler() {
                    @Override
                    public void afterTick(Cell doomed) {
                        if (doomed.simulation().tick() == 100) {
                            throw new IllegalStateException("a secret");
                        }
                    }
                })
                .open();
        Client host = join(server.connectLocally());
        Client guest = join(network.connect(end));
        runMillis(1000);
        assertThat(host.whyDisconnected().orElseThrow().detail())
                .isEqualTo("java.lang.IllegalStateException: a secret");
        assertThat(reasonOf(guest)).isEqualTo(DisconnectReason.CELL_FAILED);
        assertThat(guest.whyDisconnected().orElseThrow().detail()).isEmpty();
    }

    @Test
    void steadyLocalPlayAllocatesNothing() {
        serve(Server.builder());
        join(server.connectLocally()).controls().set(Pilot.PUSH_X, 1);
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long leastBytes = Long.MAX_VALUE;
        for (int round = 0; round < 20 && leastBytes > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            runMillis(5000);
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(leastBytes).isZero();
        assertThat(cell.members()).hasSize(1);
    }

    @Test
    void theHostPlaysOnAnotherThreadThanItsServer() throws InterruptedException {
        serve(Server.builder());
        try (ServerHost host = ServerHost.start(server);
                Client client =
                        Client.builder(server.connectLocally()).game(game).build()) {
            while (client.avatar() == Simulation.NO_ENTITY) {
                client.poll();
                Thread.sleep(1);
            }
            long avatar = client.avatar();
            client.controls().set(Pilot.PUSH_X, 1);
            while (host.submit(() -> cell.simulation().get(avatar, Puck.X)).join() < Fixed.of(20)) {
                client.poll();
                Thread.sleep(1);
            }
            assertThat(client.isInCell()).isTrue();
        }
    }

    @Test
    void twoServersCannotShareOneBuildersTransport() {
        Server.Builder builder = Server.builder(new MemoryNetwork(1).listen());
        serve(builder);
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessage("this builder has made its server: each needs a transport of its own");
    }

    @Test
    void aGamesOwnTransportNeedsFewMethods() {
        Queue<byte[]> up = new ArrayDeque<>();
        Queue<byte[]> down = new ArrayDeque<>();
        serve(Server.builder(new Pipe(down, up)));
        Client client = join(new Pipe(up, down) {
            @Override
            public Optional<SocketAddress> serverPeer() {
                return Optional.of(OTHER_END);
            }
        });
        assertThat(client.avatar()).isEqualTo(cell.members().get(0).avatar()).isNotZero();

        byte[] first = new byte[16];
        byte[] second = new byte[16];
        new Pipe(up, down).fillEntropy(first);
        new Pipe(up, down).fillEntropy(second);
        assertThat(first).isNotEqualTo(second);
    }

    @Test
    void messagesStillGoOutAfterTheTransportHasThrownOnce() {
        Queue<byte[]> up = new ArrayDeque<>();
        Queue<byte[]> down = new ArrayDeque<>();
        AtomicBoolean failsNext = new AtomicBoolean();
        serve(Server.builder(new Pipe(down, up) {
            @Override
            public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
                if (failsNext.getAndSet(false)) {
                    throw new IllegalStateException("a hiccup");
                }
                return super.send(peer, packet, nowNs);
            }
        }));
        Client client = join(new Pipe(up, down) {
            @Override
            public Optional<SocketAddress> serverPeer() {
                return Optional.of(OTHER_END);
            }
        });

        server.connections().get(0).moveTo(server.newCell("lobby").open());
        failsNext.set(true);
        assertThatIllegalStateException().isThrownBy(() -> server.poll(nowNs));
        runMillis(2000);

        assertThat(client.cellName()).contains("lobby");
    }

    private static class Pipe implements Transport {
        static final SocketAddress OTHER_END = InetSocketAddress.createUnresolved("pipe", 1);

        private final Queue<byte[]> out;
        private final Queue<byte[]> in;

        Pipe(Queue<byte[]> out, Queue<byte[]> in) {
            this.out = out;
            this.in = in;
        }

        @Override
        public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
            byte[] copy = new byte[packet.remaining()];
            packet.get(copy);
            return out.add(copy);
        }

        @Override
        public SocketAddress receive(ByteBuffer into, long nowNs) {
            if (in.isEmpty()) {
                return null;
            }
            into.put(in.remove());
            return OTHER_END;
        }

        @Override
        public void close() {}
    }
}
