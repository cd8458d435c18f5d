package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.transport.Transport;
import java.nio.ByteBuffer;

/** Random bytes and numbers from a transport's entropy. */
public final class Entropy {
    private Entropy() {}

    static byte[] bytes(Transport transport, int count) {
        byte[] bytes = new byte[count];
        transport.fillEntropy(bytes);
        return bytes;
    }

    public static long nextLong(Transport transport) {
        return ByteBuffer.wrap(bytes(transport, Long.BYTES)).getLong();
    }
}
