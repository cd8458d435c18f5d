package dev.sidestep.netcode.internal.crypto;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a connect token says, which only holders of the server key can read or write. A token is a pre-shared key,
 * which never travels, followed by a credential, which does: a random salt and the claims encrypted under it.
 */
public final class TokenClaims {
    public static final int MAX_USER_DATA_BYTES = 256;
    public static final int SALT_BYTES = 16;
    public static final int MIN_CREDENTIAL_BYTES = SALT_BYTES + 2 * Long.BYTES + Aes.GCM_TAG_BYTES;
    private static final String CIPHER_LABEL = "sidestep token cipher";
    private static final String PSK_LABEL = "sidestep token psk";

    /** Tells this token from all others. */
    public final long serial;

    public final long clientId;
    public final long expiryEpochMillis;
    public final byte[] userData;
    public final byte[] psk;

    private TokenClaims(long serial, ByteBuffer claims, byte[] psk) {
        this.serial = serial;
        this.clientId = claims.getLong();
        this.expiryEpochMillis = claims.getLong();
        this.userData = new byte[claims.remaining()];
        claims.get(userData);
        this.psk = psk;
    }

    /** Returns a whole token. {@code salt} must be fresh entropy. */
    public static byte[] mint(byte[] serverKey, byte[] salt, long clientId, long expiryEpochMillis, byte[] userData) {
        byte[] secret = Hkdf.extract(salt, serverKey);
        ByteBuffer claims = ByteBuffer.allocate(2 * Long.BYTES + userData.length);
        claims.putLong(clientId).putLong(expiryEpochMillis).put(userData);
        return ByteBuffer.allocate(Aes.KEY_BYTES + MIN_CREDENTIAL_BYTES + userData.length)
                .put(Hkdf.derive(secret, PSK_LABEL))
                .put(salt)
                .put(Aes.encryptOnce(Hkdf.derive(secret, CIPHER_LABEL), new byte[0], claims.array()))
                .array();
    }

    /** Reads a credential; null unless it was minted with {@code serverKey}. */
    public static @Nullable TokenClaims open(byte[] serverKey, byte[] credential) {
        int userDataBytes = credential.length - MIN_CREDENTIAL_BYTES;
        if (userDataBytes < 0 || userDataBytes > MAX_USER_DATA_BYTES) {
            return null;
        }
        byte[] secret = Hkdf.extract(Arrays.copyOf(credential, SALT_BYTES), serverKey);
        byte[] sealed = Arrays.copyOfRange(credential, SALT_BYTES, credential.length);
        byte[] claims = Aes.decrypt(Hkdf.derive(secret, CIPHER_LABEL), new byte[0], sealed);
        if (claims == null) {
            return null;
        }
        return new TokenClaims(
                ByteBuffer.wrap(credential).getLong(), ByteBuffer.wrap(claims), Hkdf.derive(secret, PSK_LABEL));
    }
}
