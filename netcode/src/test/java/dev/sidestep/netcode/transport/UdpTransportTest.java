package dev.sidestep.netcode.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UdpTransportTest {
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void carriesAFullPacketThereAndBack(String host) throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getAllByName(host)[0]) != null);
        try (UdpTransport server = UdpTransport.listen(host, 0);
                UdpTransport client =
                        UdpTransport.connect(host, server.localAddress().getPort())) {
            byte[] bytes = new byte[1200];
            new SplittableRandom(1).nextBytes(bytes);
            ByteBuffer buffer = ByteBuffer.allocate(1500);
            assertThat(server.receive(buffer, 0)).isNull();

            assertThat(client.send(client.serverPeer().orElseThrow(), ByteBuffer.wrap(bytes), 0))
                    .isTrue();
            SocketAddress sender = await(server, buffer);
            server.send(sender, buffer.flip(), 0);

            assertThat(await(client, buffer.clear()))
                    .isEqualTo(client.serverPeer().orElseThrow());
            assertThat(buffer.flip()).isEqualTo(ByteBuffer.wrap(bytes));
            assertThat(server.hostOf(sender)).isEqualTo(server.hostOf(server.localAddress()));
            assertThatThrownBy(() -> server.send(sender, ByteBuffer.allocate(1201), 0))
                    .hasMessage("a packet of 1201 bytes is above the limit of 1200");
        }
    }

    @Test
    void aBusyPortIsOneClearLine() {
        try (UdpTransport first = UdpTransport.listen("127.0.0.1", 0)) {
            int port = first.localAddress().getPort();
            assertThatThrownBy(() -> UdpTransport.listen("127.0.0.1", port))
                    .isInstanceOf(TransportException.class)
                    .hasMessageMatching("cannot listen on 127.0.0.1:" + port + ": .+");
        }
    }

    @Test
    void aBadAddressIsOneClearLine() {
        // A malformed literal fails without a look-up.
        assertThatThrownBy(() -> UdpTransport.connect("[::zz]", 7777)).hasMessage("unknown host: [::zz]");
        assertThatThrownBy(() -> UdpTransport.connect("127.0.0.1", 0))
                .hasMessage("port must be from 1 to 65535, not 0");
    }

    @Test
    void aClosedSocketSaysSo() {
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        socket.close();
        assertThat(socket.isOpen()).isFalse();
        assertThat(socket.send(socket.localAddress(), ByteBuffer.allocate(1), 0))
                .isFalse();
        assertThat(socket.receive(ByteBuffer.allocate(1), 0)).isNull();
    }

    private static SocketAddress await(Transport transport, ByteBuffer into) {
        for (int attempt = 0; attempt < 10_000; attempt++) {
            SocketAddress sender = transport.receive(into, 0);
            if (sender != null) {
                return sender;
            }
            LockSupport.parkNanos(1_000_000);
        }
        throw new AssertionError("no packet arrived");
    }
}
