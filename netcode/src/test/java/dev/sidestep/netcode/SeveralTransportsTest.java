package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.transport.CombinedTransport;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** One server on several transports, and peers that leave by closing their link. */
class SeveralTransportsTest {
    private static final SocketAddress PEER = InetSocketAddress.createUnresolved("peer", 1);

    private final Game game = Pucks.builder().build();
    private final List<Client> clients = new ArrayList<>();
    private final End first = new End();
    private final End second = new End();
    private Server server;
    private long nowNs;

    @Test
    void twoUdpSocketsShareACell() {
        UdpTransport one = UdpTransport.listen("127.0.0.1", 0);
        UdpTransport other = UdpTransport.listen("127.0.0.1", 0);
        serve(CombinedTransport.of(one, other));
        join(UdpTransport.connect("127.0.0.1", one.localAddress().getPort()));
        join(UdpTransport.connect("127.0.0.1", other.localAddress().getPort()));

        assertThat(clients).allMatch(Client::isInCell);
        assertThat(server.connections())
                .extracting(connection -> connection.remoteAddress().orElseThrow())
                .hasSize(2)
                .hasOnlyElementsOfType(InetSocketAddress.class);
        clients.forEach(Client::close);
        server.close();
        assertThat(List.of(one, other)).noneMatch(Transport::isOpen);
    }

    @Test
    void aClosedPeerLosesItsSlotAtOnceAndAnEqualPeerOnAnotherTransportDoesNot() {
        serve(new LinkConditioner(
                CombinedTransport.of(first, second), LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(40)), 1));
        Client stays = join(first.client());
        Client leaves = join(second.client());
        assertThat(server.connections()).hasSize(2);

        clients.remove(leaves);
        second.closedPeers.add(PEER);
        runMillis(50);

        assertThat(server.connections()).extracting(Connection::clientId).containsExactly(stays.clientId());
    }

    @Test
    void theNewsOfAClosedPeerWaitsForItsLastPacket() {
        Transport link = new LinkConditioner(first, LinkConditions.PERFECT.withRoundTrip(Duration.ofNanos(200)), 1);
        first.in.add(new byte[1]);
        first.closedPeers.add(PEER);

        assertThat(link.receive(ByteBuffer.allocate(1), 0)).isNull();
        assertThat(link.nextClosedPeer(99)).isNull();
        assertThat(link.receive(ByteBuffer.allocate(1), 100)).isEqualTo(PEER);
        assertThat(link.nextClosedPeer(100)).isEqualTo(PEER);
        assertThat(link.nextClosedPeer(101)).isNull();
    }

    @Test
    void theOthersPlayOnWhenOneTransportFails() {
        serve(CombinedTransport.of(first, second));
        join(first.client());
        Client stays = join(second.client());

        first.close();
        runMillis(75_000);

        assertThat(server.connections()).extracting(Connection::clientId).containsExactly(stays.clientId());
    }

    @Test
    void aFloodHoldsAnotherTransportUpForOneTurn() {
        Transport both = CombinedTransport.of(first, second);
        for (int i = 0; i < 1000; i++) {
            first.in.add(new byte[] {1});
        }
        second.in.add(new byte[] {2});

        ByteBuffer taken = ByteBuffer.allocate(17);
        assertThat(both.receive(taken, 0)).isSameAs(PEER);
        while (taken.hasRemaining()) {
            both.receive(taken, 0);
        }

        assertThat(taken.array()).contains(2);
    }

    @Test
    void equalPeersOfTwoTransportsAreOneHostButGetDifferentChallenges() {
        Transport both = CombinedTransport.of(first, second);
        second.in.add(new byte[1]);
        second.in.add(new byte[1]);
        SocketAddress wrapped = both.receive(ByteBuffer.allocate(1), 0);
        ByteBuffer one = ByteBuffer.allocate(33);
        ByteBuffer other = ByteBuffer.allocate(33);

        both.writePeer(PEER, one);
        both.writePeer(wrapped, other);

        assertThat(one.flip()).isNotEqualTo(other.flip());
        assertThat(both.hostOf(wrapped)).isEqualTo(both.hostOf(PEER));
        assertThat(both.receive(ByteBuffer.allocate(1), 0)).isSameAs(wrapped);
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(CombinedTransport::of).hasMessageContaining("from 1 to 16");
        assertThatThrownBy(() -> CombinedTransport.of(first, first)).hasMessageContaining("twice");
        assertThatThrownBy(() -> CombinedTransport.of(first, second.client())).hasMessageContaining("a client's");
    }

    private void serve(Transport transport) {
        server = Server.builder(transport).gracePeriod(Duration.ofSeconds(60)).build();
        server.newCell("rink").game(game).open();
    }

    private Client join(Transport transport) {
        Client client = Client.builder(transport).game(game).build();
        clients.add(client);
        for (int i = 0; i < 100 && !client.isInCell(); i++) {
            runMillis(50);
        }
        return client;
    }

    private void runMillis(int millis) {
        for (int elapsed = 0; elapsed < millis; elapsed += 10) {
            nowNs += 10_000_000;
            clients.forEach(client -> client.poll(nowNs));
            server.poll(nowNs);
        }
    }

    /** One end of a link that has a single peer. */
    private static final class End implements Transport {
        final Queue<byte[]> in = new ArrayDeque<>();
        final Queue<SocketAddress> closedPeers = new ArrayDeque<>();
        private End other;
        private boolean isClient;
        private boolean isClosed;

        End client() {
            other = new End();
            other.other = this;
            other.isClient = true;
            return other;
        }

        @Override
        public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
            byte[] bytes = new byte[packet.remaining()];
            packet.get(bytes);
            return !isClosed && other.in.add(bytes);
        }

        @Override
        public SocketAddress receive(ByteBuffer into, long nowNs) {
            if (isClosed || in.isEmpty()) {
                return null;
            }
            into.put(in.remove());
            return PEER;
        }

        @Override
        public SocketAddress nextClosedPeer(long nowNs) {
            return closedPeers.poll();
        }

        @Override
        public Optional<SocketAddress> serverPeer() {
            return isClient ? Optional.of(PEER) : Optional.empty();
        }

        @Override
        public boolean isOpen() {
            return !isClosed;
        }

        @Override
        public void close() {
            isClosed = true;
        }
    }
}
