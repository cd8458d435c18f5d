package dev.sidestep.netcode.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class PacketBufferTest {
    private final PacketBuffer buffer = new PacketBuffer(8);

    @Test
    void bothViewsShareTheArray() {
        buffer.clear().writeByte((byte) 1).writeByte((byte) 2).writeByte((byte) 3);
        assertThat(buffer.byteBuffer(3)).isEqualTo(ByteBuffer.wrap(new byte[] {1, 2, 3}));
        buffer.byteBuffer(8).put(7, (byte) 9);
        assertThat(buffer.readable(6, 2).toByteArray()).containsExactly(0, 9);
    }
}
