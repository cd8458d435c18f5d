package dev.sidestep.netcode.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host name with several addresses, on real loopback sockets and simulated time: loopback delivers as it sends. */
class SeveralAddressesTest {
    private static final long STEP_NS = 5_000_000;

    @AutoClose
    private final UdpTransport first = UdpTransport.listen("127.0.0.1", 0);

    @AutoClose
    private final UdpTransport second = UdpTransport.listen("127.0.0.1", 0);

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void aClientGetsPastSilentAddressesToAServerOfEitherFamily(String host) throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getAllByName(host)[0]) != null);
        UdpTransport last = UdpTransport.listen(host, 0);
        UdpTransport link =
                UdpTransport.connect(List.of(first.localAddress(), second.localAddress(), last.localAddress()));
        try (Server server = serve(last);
                Client client = Client.builder(link).build()) {
            run(500, client, server);

            assertThat(client.isInCell()).isTrue();
            assertThat(link.serverPeer()).contains(last.localAddress());
            assertThat(drain(first)).as("hellos to the first address").isEqualTo(3);
            assertThat(drain(second)).as("hellos to the second").isEqualTo(2);
        }
    }

    @Test
    void ofTwoDistantServersThatBothAnswerAClientJoinsOnlyTheFirst() {
        LinkConditions distant = LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(600));
        try (Server one = serve(new LinkConditioner(first, distant, 1));
                Server other = serve(new LinkConditioner(second, distant, 2));
                Client client = Client.builder(toBoth()).build()) {
            run(4000, client, one, other);

            assertThat(client.isInCell()).isTrue();
            assertThat(client.count(Counter.REJECTED_PACKETS)).isZero();
            assertThat(one.count(Counter.CONNECTS)).isOne();
            assertThat(other.count(Counter.SENT_PACKETS)).isPositive();
            assertThat(other.count(Counter.CONNECTS)).isZero();
        }
    }

    @Test
    void anAnswerFromElsewhereCountsForTheAddressThatWasAsked() {
        try (UdpTransport link = toBoth()) {
            SocketAddress server = link.serverPeer().orElseThrow();
            link.send(server, ByteBuffer.allocate(1), 0);
            link.send(server, ByteBuffer.allocate(1), 0);
            first.send(second.receive(ByteBuffer.allocate(1), 0), ByteBuffer.allocate(1), 0);

            assertThat(drain(link)).isOne();
            assertThat(link.serverPeer()).contains(second.localAddress());
        }
    }

    @Test
    void aClientThatNoAddressAnswersGivesUp() {
        try (Client client =
                Client.builder(toBoth()).connectTimeout(Duration.ofSeconds(1)).build()) {
            run(1100, client);

            assertThat(client.whyDisconnected().orElseThrow().reason()).isEqualTo(DisconnectReason.UNREACHABLE);
            assertThat(drain(first) - 1).isEqualTo(drain(second)).isBetween(6, 20);
        }
    }

    @Test
    void aServerSkipsAnAddressThatIsNotThisMachinesButNotABusyPort() throws IOException {
        // Reserved for documentation. It is only bound, which sends nothing.
        InetSocketAddress foreign = new InetSocketAddress(InetAddress.getAllByName("203.0.113.1")[0], 0);
        InetSocketAddress free = new InetSocketAddress(first.localAddress().getAddress(), 0);

        try (UdpTransport socket = UdpTransport.listen(List.of(foreign, free))) {
            assertThat(socket.localAddress().getAddress()).isEqualTo(free.getAddress());
        }
        assertThatThrownBy(() -> UdpTransport.listen(List.of(first.localAddress(), free)))
                .hasMessageStartingWith("cannot listen on " + first + ": ");
    }

    private UdpTransport toBoth() {
        return UdpTransport.connect(List.of(first.localAddress(), second.localAddress()));
    }

    private static Server serve(Transport socket) {
        Server server = Server.builder(socket).build();
        server.newCell("lobby").open();
        return server;
    }

    private static void run(int millis, Client client, Server... servers) {
        for (long nowNs = 0; nowNs < millis * 1_000_000L; nowNs += STEP_NS) {
            client.poll(nowNs);
            for (Server server : servers) {
                server.poll(nowNs);
            }
        }
    }

    private static int drain(Transport socket) {
        int packets = 0;
        while (socket.receive(ByteBuffer.allocate(Transport.MAX_PACKET_BYTES), 0) != null) {
            packets++;
        }
        return packets;
    }
}
