package dev.sidestep.netcode.internal.crypto;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The JDK's algorithms, which every Java platform has; their absence is a broken installation. */
final class Primitives {
    static final int KEY_BYTES = 32;
    static final int GCM_TAG_BYTES = 16;

    private Primitives() {}

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw broken(e);
        }
    }

    /** AES-256-GCM with the nonce zero, so a key must encrypt only one message. */
    static byte[] encryptOnce(byte[] key, byte[] associated, byte[] plain) {
        try {
            return gcm(Cipher.ENCRYPT_MODE, key, associated).doFinal(plain);
        } catch (GeneralSecurityException e) {
            throw broken(e);
        }
    }

    /** Undoes {@link #encryptOnce}; null if the message is not authentic. */
    static byte @Nullable [] decrypt(byte[] key, byte[] associated, byte[] sealed) {
        if (sealed.length < GCM_TAG_BYTES) {
            return null;
        }
        try {
            return gcm(Cipher.DECRYPT_MODE, key, associated).doFinal(sealed);
        } catch (AEADBadTagException e) {
            return null;
        } catch (GeneralSecurityException e) {
            throw broken(e);
        }
    }

    static IllegalStateException broken(GeneralSecurityException cause) {
        return new IllegalStateException("this Java runtime's cryptography failed: " + cause.getMessage(), cause);
    }

    private static Cipher gcm(int mode, byte[] key, byte[] associated) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(GCM_TAG_BYTES * 8, new byte[12]));
        cipher.updateAAD(associated);
        return cipher;
    }
}
