package dev.sidestep.netcode.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sidestep.netcode.internal.session.endpoint.ClientEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ClientSettings;
import dev.sidestep.netcode.internal.session.endpoint.ServerEndpoint;
import dev.sidestep.netcode.internal.session.endpoint.ServerSettings;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class EnduranceTest {
    private static final long STEP_NS = 10_000_000;

    private final byte[] payload = new byte[200];
    private long nowNs;
    private long echoes;

    /** Sends every payload back, and keeps nothing. */
    private static final class Echo implements ServerEndpoint.Listener {
        @Override
        public void opened(Session session) {}

        @Override
        public void received(Session session, byte[] packet, int offset, int lengthBytes, long nowNs) {
            System.arraycopy(packet, offset, packet, 0, lengthBytes);
            session.send(packet, lengthBytes, nowNs);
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
        public void received(Session session, byte[] packet, int offset, int lengthBytes, long nowNs) {
            echoes++;
        }

        @Override
        public void closed(DisconnectReason reason, String detail) {}
    }

    @Test
    void steadyTrafficOverAConditionedLinkAllocatesNothing() {
        SeededNetwork network = new SeededNetwork(1);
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
                client.session().send(payload, 200, nowNs);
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
}
