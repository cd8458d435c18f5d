package dev.sidestep.netcode.internal.crypto;

import java.security.DigestException;
import java.security.MessageDigest;

/** HMAC-SHA-256 (RFC 2104) over one reused digest. Unlike the JDK's {@code Mac} it allocates nothing. */
public final class Hmac {
    public static final int BYTES = 32;
    private static final int BLOCK_BYTES = 64;

    private final MessageDigest digest = Primitives.sha256();
    private final byte[] result = new byte[BYTES];

    /** A key with its two pads worked out. Immutable. */
    public static final class Key {
        final byte[] innerPad = new byte[BLOCK_BYTES];
        final byte[] outerPad = new byte[BLOCK_BYTES];

        /** Takes a key of up to 64 bytes. */
        public Key(byte[] key) {
            System.arraycopy(key, 0, innerPad, 0, key.length);
            for (int i = 0; i < BLOCK_BYTES; i++) {
                outerPad[i] = (byte) (innerPad[i] ^ 0x5C);
                innerPad[i] ^= 0x36;
            }
        }
    }

    public Hmac begin(Key key) {
        digest.update(key.innerPad);
        return this;
    }

    public Hmac update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        return this;
    }

    /** Returns the code in an array that the next use overwrites. */
    public byte[] finish(Key key) {
        try {
            digest.digest(result, 0, BYTES);
            digest.update(key.outerPad);
            digest.update(result);
            digest.digest(result, 0, BYTES);
            return result;
        } catch (DigestException e) {
            throw Primitives.broken(e);
        }
    }

    /** Compares the start of {@code code} with bytes of a packet, in time that does not depend on their values. */
    public static boolean matches(byte[] code, byte[] packet, int offset, int length) {
        int difference = 0;
        for (int i = 0; i < length; i++) {
            difference |= code[i] ^ packet[offset + i];
        }
        return difference == 0;
    }
}
