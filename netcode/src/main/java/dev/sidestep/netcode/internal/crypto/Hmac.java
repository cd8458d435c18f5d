package dev.sidestep.netcode.internal.crypto;

/** HMAC-SHA-256 (RFC 2104) over one reused digest. Unlike the JDK's {@code Mac} it allocates nothing. */
public final class Hmac {
    public static final int BYTES = Sha256.BYTES;
    private static final int BLOCK_BYTES = 64;

    private final Sha256 digest = new Sha256();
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
        digest.update(key.innerPad, 0, BLOCK_BYTES);
        return this;
    }

    public Hmac update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        return this;
    }

    /** Returns the code in an array that the next use overwrites. */
    public byte[] finish(Key key) {
        digest.finish(result);
        return digest.update(key.outerPad, 0, BLOCK_BYTES)
                .update(result, 0, BYTES)
                .finish(result);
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
