package dev.sidestep.netcode.internal.crypto;

import dev.sidestep.ecs.internal.guard.UnsafeAccess;
import dev.sidestep.ecs.internal.io.LittleEndian;
import java.nio.ByteBuffer;

/**
 * AES-256-CTR, then HMAC-SHA-256 cut to 96 bits, in place and without allocating. It holds only scratch space, so one
 * instance serves all the connections of a thread and stays in its cache.
 */
public final class PacketCipher {
    public static final int TAG_BYTES = 12;
    private static final int BLOCK_BYTES = Aes.BLOCK_BYTES;

    private final Hmac hmac = new Hmac();
    private final ByteBuffer numberBytes = ByteBuffer.allocate(Long.BYTES);
    private final ByteBuffer counterBlocks;
    private final byte[] keyStream;

    public PacketCipher(int maxPacketBytes) {
        // Every server and client makes a cipher as it is built. What a connection will need is checked now, so that
        // the error reaches whoever starts the program, and not the first player to join.
        X25519.checkAvailable();
        UnsafeAccess.checkAgrona();
        keyStream = new byte[wholeBlocks(maxPacketBytes)];
        counterBlocks = ByteBuffer.allocate(keyStream.length);
        for (int at = 0; at < keyStream.length; at += BLOCK_BYTES) {
            counterBlocks.putLong(at + Long.BYTES, at / BLOCK_BYTES);
        }
    }

    /** Encrypts {@code packet[bodyStart, bodyEnd)} and appends the tag. A number is never used twice with its keys. */
    public void seal(PacketKeys keys, long number, byte[] packet, int bodyStart, int bodyEnd) {
        applyKeyStream(keys, number, packet, bodyStart, bodyEnd);
        System.arraycopy(tag(keys, number, packet, bodyEnd), 0, packet, bodyEnd, TAG_BYTES);
    }

    /** Whether the tag at {@code bodyEnd} vouches for the number and for all bytes before it. */
    public boolean isAuthentic(PacketKeys keys, long number, byte[] packet, int bodyEnd) {
        return Hmac.matches(tag(keys, number, packet, bodyEnd), packet, bodyEnd, TAG_BYTES);
    }

    /** Encrypts or decrypts {@code packet[bodyStart, bodyEnd)}. */
    public void applyKeyStream(PacketKeys keys, long number, byte[] packet, int bodyStart, int bodyEnd) {
        int lengthBytes = bodyEnd - bodyStart;
        if (lengthBytes == 0) {
            return;
        }
        for (int at = 0; at < lengthBytes; at += BLOCK_BYTES) {
            counterBlocks.putLong(at, number);
        }
        keys.blockCipher.encryptBlocks(counterBlocks.array(), wholeBlocks(lengthBytes), keyStream);
        int i = 0;
        for (; i + Long.BYTES <= lengthBytes; i += Long.BYTES) {
            LittleEndian.putLong(
                    packet,
                    bodyStart + i,
                    LittleEndian.getLong(packet, bodyStart + i) ^ LittleEndian.getLong(keyStream, i));
        }
        for (; i < lengthBytes; i++) {
            packet[bodyStart + i] ^= keyStream[i];
        }
    }

    private byte[] tag(PacketKeys keys, long number, byte[] packet, int bodyEnd) {
        return hmac.begin(keys.authentication)
                .update(numberBytes.putLong(0, number).array(), 0, Long.BYTES)
                .update(packet, 0, bodyEnd)
                .finish(keys.authentication);
    }

    private static int wholeBlocks(int bytes) {
        return (bytes + BLOCK_BYTES - 1) & -BLOCK_BYTES;
    }
}
