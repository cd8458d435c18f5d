package dev.sidestep.netcode.internal.crypto;

import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The JDK's AES-256, as a block cipher and in GCM. The browser's build has a stand-in for this class. */
final class Aes {
    static final int KEY_BYTES = 32;
    static final int BLOCK_BYTES = 16;
    static final int GCM_TAG_BYTES = 16;

    private final Cipher blockCipher;

    @SuppressWarnings("InsecureCryptoUsage") // ECB encrypts only counter blocks, which is what CTR mode is.
    Aes(byte[] key) {
        try {
            blockCipher = Cipher.getInstance("AES/ECB/NoPadding");
            blockCipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
        }
    }

    /** Encrypts each of some whole blocks on its own, without allocating. */
    void encryptBlocks(byte[] blocks, int lengthBytes, byte[] into) {
        try {
            blockCipher.update(blocks, 0, lengthBytes, into, 0);
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
        }
    }

    void listIn(WorkingSet set) {
        set.add(this, blockCipher);
    }

    /** GCM with the nonce zero, so a key must encrypt only one message. */
    static byte[] encryptOnce(byte[] key, byte[] associated, byte[] plain) {
        try {
            return gcm(Cipher.ENCRYPT_MODE, key, associated).doFinal(plain);
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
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
            throw new BrokenCryptography(e);
        }
    }

    private static Cipher gcm(int mode, byte[] key, byte[] associated) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(GCM_TAG_BYTES * 8, new byte[12]));
        cipher.updateAAD(associated);
        return cipher;
    }
}
