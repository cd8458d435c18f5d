package dev.sidestep.netcode.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.internal.transport.ServerTransport;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SocketBuffersTest {
    private static final int USUAL_LINUX_LIMIT_BYTES = 212_992;

    @Test
    void theUsualLimitOfLinuxServesTheDefaultOf64ClientsAndNoMore() {
        assertThat(SocketBuffers.shortfall(USUAL_LINUX_LIMIT_BYTES, 64)).isEmpty();
        assertThat(SocketBuffers.shortfall(USUAL_LINUX_LIMIT_BYTES, 65).orElseThrow())
                .contains("212992 bytes, enough for 64 clients but not for maxClients of 65")
                .endsWith("sysctl -w net.core.rmem_max=8388608 net.core.wmem_max=8388608");
    }

    @Test
    void theAdvisedLimitIsEnoughForTheLargestServer() {
        assertThat(SocketBuffers.shortfall(8 << 20, 65_536).orElseThrow()).contains("rmem_max=218103808 ");
        assertThat(SocketBuffers.shortfall(218_103_808, 65_536)).isEmpty();
    }

    @Test
    void theSizeIsReadBackFromTheSocket() throws IOException {
        try (DatagramChannel channel = DatagramChannel.open()) {
            for (var buffer : List.of(StandardSocketOptions.SO_RCVBUF, StandardSocketOptions.SO_SNDBUF)) {
                SocketBuffers.grow(channel, 128 << 10);
                assertThat(SocketBuffers.reserve(channel, 32)).isEmpty();

                channel.setOption(buffer, 64 << 10);
                assertThat(SocketBuffers.reserve(channel, 32).orElseThrow())
                        .contains(channel.getOption(buffer) + " bytes");
            }
        }
    }

    @Test
    void wrappersPassTheNumberOfClientsOn() {
        List<Object> counts = new ArrayList<>();
        Transport socket = (Transport) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Transport.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("expectPeers")) {
                        counts.add(arguments[0]);
                    }
                    return Optional.empty();
                });

        new ServerTransport(new LinkConditioner(socket, LinkConditions.PERFECT, 1)).expectPeers(500);

        assertThat(counts).containsExactly(500);
    }
}
