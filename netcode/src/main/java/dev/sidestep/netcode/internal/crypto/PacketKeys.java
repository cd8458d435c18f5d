package dev.sidestep.netcode.internal.crypto;

import dev.sidestep.netcode.internal.support.WorkingSet;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** The cipher key and the authentication key for one direction of one connection. One thread at a time. */
public final class PacketKeys {
    final Cipher blockCipher;
    final Hmac.Key authentication;

    /** Derives both keys from one of the two secrets that end a handshake. */
    @SuppressWarnings("InsecureCryptoUsage") // ECB encrypts only counter blocks, which is what CTR mode is.
    public PacketKeys(byte[] secret) {
        authentication = new Hmac.Key(Hkdf.derive(secret, "sidestep mac"));
        try {
            blockCipher = Cipher.getInstance("AES/ECB/NoPadding");
            blockCipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(Hkdf.derive(secret, "sidestep cipher"), "AES"));
        } catch (GeneralSecurityException e) {
            throw Primitives.broken(e);
        }
    }

    public void listIn(WorkingSet set) {
        set.add(this, blockCipher, authentication, authentication.innerPad, authentication.outerPad);
    }
}
