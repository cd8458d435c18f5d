package dev.sidestep.netcode.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sidestep.netcode.internal.wire.PacketBuffer;
import dev.sidestep.netcode.security.DisconnectReason;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.MemoryNetwork;
import dev.sidestep.netcode.transport.MemoryTransport;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.openhft.chronicle.bytes.Bytes;
import org.junit.jupiter.api.Test;

class EnduranceTest {
    private static final long STEP_NS = 10_000_000;

    private final PacketBuffer payload = new PacketBuffer(200);
    private long nowNs;
    private long echoes;

    /** Sends every payload back, and keeps nothing. */
    private static final class Echo implements ServerEndpoint.Listener {
        @Override
        public void opened(Session session) {}

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            session.send(payload, nowNs);
        }

        @Override
        public void resumed(Session session) {}

        @Override
        public void closed(Session session, DisconnectReason reason) {}
    }

    private final class EchoCounter implements ClientEndpoint.Listener {
        @Override
        public void opened(Session session) {}

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            echoes++;
        }

        @Override
        public void closed(DisconnectReason reason, String detail) {}
    }

    @Test
    void steadyTrafficOverAConditionedLinkAllocatesNothing() {
        MemoryNetwork network = new MemoryNetwork(1);
        MemoryTransport link = network.listen();
        LinkConditions conditions = LinkConditions.PERFECT
                .withRoundTrip(Duration.ofMillis(100))
                .withJitter(Duration.ofMillis(20))
                .withLossPercent(5)
                .withDuplicatePercent(5);
        assertSteadyStateAllocatesNothing(link, new LinkConditioner(network.connect(link), conditions, 1));
    }

    @Test
    void steadyTrafficOverUdpFromOneSenderAllocatesNothing() {
        try (UdpTransport link = UdpTransport.listen("127.0.0.1", 0);
                UdpTransport clientLink =
                        UdpTransport.connect("127.0.0.1", link.localAddress().getPort())) {
            assertSteadyStateAllocatesNothing(link, clientLink);
        }
    }

    @Test
    void sixteenClientsPlayOnThroughAHundredThousandBadPacketsOnLoopback() {
        List<UdpTransport> sockets = new ArrayList<>(List.of(UdpTransport.listen("127.0.0.1", 0)));
        try {
            ServerEndpoint server = new ServerEndpoint(sockets.get(0), ServerSettings.DEFAULTS, new Echo());
            for (int i = 0; i < 17; i++) {
                sockets.add(UdpTransport.connect(
                        "127.0.0.1", sockets.get(0).localAddress().getPort()));
            }
            List<Tap> taps = sockets.subList(1, 17).stream().map(Tap::new).toList();
            ClientEndpoint[] clients = taps.stream().map(this::client).toArray(ClientEndpoint[]::new);
            idle(server, clients, 100);
            UdpTransport stranger = sockets.get(17);
            SplittableRandom random = new SplittableRandom(1);
            for (int step = 0; step < 2000; step++) {
                play(server, clients, 1);
                for (int i = 0; i < 50; i++) {
                    stranger.send(
                            stranger.serverPeer(),
                            spoil(taps.get(random.nextInt(16)).last(), random),
                            nowNs);
                }
            }
            idle(server, clients, 10);
            assertThat(echoes).isEqualTo(16 * 2000);
            assertThat(server.sessionCount()).isEqualTo(16);
            assertThat(server.counters().rejectedPackets() + server.counters().duplicatePackets())
                    .isGreaterThanOrEqualTo(100_000);
        } finally {
            sockets.forEach(UdpTransport::close);
        }
    }

    @Test
    void memoryIsFlatOverTenThousandJoinsAndLeaves() {
        MemoryNetwork network = new MemoryNetwork(1);
        MemoryTransport link = network.listen();
        ServerEndpoint server = new ServerEndpoint(link, ServerSettings.DEFAULTS, new Echo());
        long earlyBytes = 0;
        for (int join = 0; join < 10_000; join++) {
            try (MemoryTransport clientLink = network.connect(link)) {
                ClientEndpoint[] client = {client(clientLink)};
                idle(server, client, 4);
                assertThat(server.sessionCount()).isEqualTo(1);
                client[0].close(nowNs);
            }
            if (join == 1000) {
                earlyBytes = liveHeapBytes();
            }
        }
        // The slack is about 50 bytes a join; a leaked channel would be thousands.
        assertThat(liveHeapBytes() - earlyBytes).isLessThan(512 << 10);
        server.receive(nowNs);
        assertThat(server.sessionCount()).isZero();
    }

    private void assertSteadyStateAllocatesNothing(Transport serverLink, Transport clientLink) {
        ServerEndpoint server = new ServerEndpoint(serverLink, ServerSettings.DEFAULTS, new Echo());
        ClientEndpoint[] client = {client(clientLink)};
        idle(server, client, 200);
        play(server, client, 20_000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The JIT allocates now and then on this thread, so the quietest of a few rounds is judged.
        long leastBytes = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            play(server, client, 2_000);
            idle(server, client, 100);
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(leastBytes).isZero();
        assertThat(echoes).isGreaterThan(25_000);
    }

    private ClientEndpoint client(Transport link) {
        return new ClientEndpoint(link, ClientSettings.DEFAULTS, new EchoCounter());
    }

    private void play(ServerEndpoint server, ClientEndpoint[] clients, int steps) {
        for (int step = 0; step < steps; step++) {
            for (ClientEndpoint client : clients) {
                client.session().send(payload.readable(0, 200), nowNs);
            }
            idle(server, clients, 1);
        }
    }

    private void idle(ServerEndpoint server, ClientEndpoint[] clients, int steps) {
        for (int step = 0; step < steps; step++) {
            nowNs += STEP_NS;
            server.receive(nowNs);
            server.maintain(nowNs);
            for (ClientEndpoint client : clients) {
                client.receive(nowNs);
                client.maintain(nowNs);
            }
        }
    }

    /** Garbage, a truncation, a flipped bit or a plain replay. */
    private static ByteBuffer spoil(byte[] original, SplittableRandom random) {
        byte[] packet = original.clone();
        switch (random.nextInt(4)) {
            case 0 -> random.nextBytes(packet);
            case 1 -> packet = Arrays.copyOf(packet, random.nextInt(packet.length));
            case 2 -> packet[random.nextInt(packet.length)] ^= (byte) (1 << random.nextInt(8));
            default -> {}
        }
        return ByteBuffer.wrap(packet);
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
