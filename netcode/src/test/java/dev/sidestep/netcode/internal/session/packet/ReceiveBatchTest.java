package dev.sidestep.netcode.internal.session.packet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceiveBatchTest {
    private static final int CAPACITY_BYTES = 8;

    @Test
    void packetsKeepTheirOrderSendersAndLengthsAcrossBatches() {
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport server = network.listen();
        List<MemoryTransport> clients = List.of(network.connect(server), network.connect(server));
        ReceiveBatch batch = new ReceiveBatch(server, 3, CAPACITY_BYTES);
        for (int length = 0; length < 11; length++) {
            clients.get(length % 2).send(server.address(), ByteBuffer.wrap(filled(length, length)), 0);
        }

        for (int length = 0; length < 11; length++) {
            ByteBuffer into = ByteBuffer.allocate(CAPACITY_BYTES);
            assertThat(batch.receive(into, 0)).isEqualTo(clients.get(length % 2).address());
            assertThat(Arrays.copyOf(into.array(), into.position()))
                    .isEqualTo(filled(Math.min(length, CAPACITY_BYTES), length));
        }
        assertThat(batch.receive(ByteBuffer.allocate(CAPACITY_BYTES), 0)).isNull();
    }

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
