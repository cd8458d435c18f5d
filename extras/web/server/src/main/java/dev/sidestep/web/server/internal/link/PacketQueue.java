package dev.sidestep.web.server.internal.link;

import java.nio.ByteBuffer;

/** Packets in a ring of bytes, each behind its length. Its owner locks it. */
final class PacketQueue {
    static final int CAPACITY_BYTES = 32 * 1024;

    private final byte[] ring = new byte[CAPACITY_BYTES];
    private int head;
    private int usedBytes;

    boolean isEmpty() {
        return usedBytes == 0;
    }

    /** Returns false if the packet does not fit. */
    boolean offer(ByteBuffer packet) {
        int length = packet.remaining();
        if (usedBytes + Short.BYTES + length > CAPACITY_BYTES) {
            return false;
        }
        ring[at(usedBytes)] = (byte) (length >> 8);
        ring[at(usedBytes + 1)] = (byte) length;
        int start = at(usedBytes + Short.BYTES);
        int beforeWrap = Math.min(length, CAPACITY_BYTES - start);
        packet.get(ring, start, beforeWrap).get(ring, 0, length - beforeWrap);
        usedBytes += Short.BYTES + length;
        return true;
    }

    /** Removes the oldest packet, cutting off what does not fit {@code into}. */
    void take(ByteBuffer into) {
        int length = (ring[head] & 0xFF) << 8 | (ring[at(1)] & 0xFF);
        int kept = Math.min(length, into.remaining());
        int start = at(Short.BYTES);
        int beforeWrap = Math.min(kept, CAPACITY_BYTES - start);
        into.put(ring, start, beforeWrap).put(ring, 0, kept - beforeWrap);
        head = at(Short.BYTES + length);
        usedBytes -= Short.BYTES + length;
    }

    private int at(int offset) {
        return (head + offset) % CAPACITY_BYTES;
    }
}
