package dev.sidestep.netcode.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** HKDF with SHA-256 (RFC 5869), in whole blocks of 32 bytes. */
final class Hkdf {
    private Hkdf() {}

    static byte[] extract(byte[] salt, byte[] material) {
        Hmac.Key key = new Hmac.Key(salt);
        return new Hmac().begin(key).update(material, 0, material.length).finish(key);
    }

    static byte[][] expand(byte[] secret, byte[] info, int blocks) {
        Hmac hmac = new Hmac();
        Hmac.Key key = new Hmac.Key(secret);
        byte[][] output = new byte[blocks][];
        byte[] previous = {};
        for (int i = 0; i < blocks; i++) {
            hmac.begin(key).update(previous, 0, previous.length).update(info, 0, info.length);
            previous =
                    hmac.update(new byte[] {(byte) (i + 1)}, 0, 1).finish(key).clone();
            output[i] = previous;
        }
        return output;
    }

    /** One key for the purpose that {@code label} names. */
    static byte[] derive(byte[] secret, String label) {
        return expand(secret, label.getBytes(US_ASCII), 1)[0];
    }
}
