package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.transport.Transport;
import java.nio.ByteBuffer;

/** Draws a transport's entropy in the layouts that handshakes need. */
final class Entropy {
    private Entropy() {}

    static byte[] bytes(Transport transport, int count) {
        byte[] bytes = new byte[count];
        transport.fillEntropy(bytes);
        return bytes;
    }

    static long nextLong(Transport transport) {
        return ByteBuffer.wrap(bytes(transport, Long.BYTES)).getLong();
    }
}
