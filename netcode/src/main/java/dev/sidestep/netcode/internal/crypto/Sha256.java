package dev.sidestep.netcode.internal.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** The JDK's SHA-256, reused without allocating. The browser's build has a stand-in for this class. */
final class Sha256 {
    static final int BYTES = 32;

    private final MessageDigest digest;

    Sha256() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
        }
    }

    Sha256 update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        return this;
    }

    /** Fills an array with the hash and returns it, and starts afresh. */
    byte[] finish(byte[] into) {
        try {
            digest.digest(into, 0, BYTES);
            return into;
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
        }
    }
}
