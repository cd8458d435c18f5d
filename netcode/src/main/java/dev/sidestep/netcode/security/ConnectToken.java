package dev.sidestep.netcode.security;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import dev.sidestep.netcode.internal.crypto.TokenClaims;
import java.security.SecureRandom;
import java.time.Instant;

/**
 * Lets one client open one session on a server that has the {@link ServerKey}. It is a secret: hand it to the client
 * over a secure channel. The client cannot read or alter what it says. Immutable; {@link #toString} hides it.
 */
public final class ConnectToken {
    private static final int MAX_USER_DATA_BYTES = TokenClaims.MAX_USER_DATA_BYTES;

    private static final String KIND = "token";
    private static final int MIN_BYTES = NoiseHandshake.KEY_BYTES + TokenClaims.MIN_CREDENTIAL_BYTES;

    private final byte[] secret;

    private ConnectToken(byte[] secret) {
        this.secret = SecretText.checkedCopy(KIND, secret, MIN_BYTES, MIN_BYTES + MAX_USER_DATA_BYTES);
    }

    /**
     * Makes a token. Safe to call from any thread.
     *
     * @param clientId the game's own number for this player; a new session replaces a live one with the same id
     * @param expiry when the token stops opening a session, by the server's clock; an open session plays on
     * @param userData up to 256 bytes for the server's eyes only
     */
    public static ConnectToken mint(ServerKey key, long clientId, Instant expiry, byte[] userData) {
        if (userData.length > MAX_USER_DATA_BYTES) {
            throw new IllegalArgumentException(
                    "a token carries at most " + MAX_USER_DATA_BYTES + " bytes of user data, not " + userData.length);
        }
        if (expiry.isBefore(Instant.EPOCH) || expiry.isAfter(Instant.ofEpochMilli(Long.MAX_VALUE))) {
            throw new IllegalArgumentException("a token cannot expire at " + expiry);
        }
        byte[] salt = new byte[TokenClaims.SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        return new ConnectToken(TokenClaims.mint(key.toBytes(), salt, clientId, expiry.toEpochMilli(), userData));
    }

    /**
     * Reads the output of {@link #toText}, ignoring white space.
     *
     * @throws IllegalArgumentException if the text is not a whole token
     */
    public static ConnectToken fromText(String text) {
        return new ConnectToken(SecretText.parse(KIND, text));
    }

    /**
     * Reads the output of {@link #toBytes}.
     *
     * @throws IllegalArgumentException if no token has this length
     */
    public static ConnectToken fromBytes(byte[] secret) {
        return new ConnectToken(secret);
    }

    /** The token as one word that is safe in a URL, in JSON and on a command line. */
    public String toText() {
        return SecretText.format(KIND, secret);
    }

    /** A copy of the token's secret bytes. */
    public byte[] toBytes() {
        return secret.clone();
    }

    @Override
    public String toString() {
        return "ConnectToken[hidden]";
    }
}
