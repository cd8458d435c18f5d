package dev.sidestep.netcode.security;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;

/**
 * Lets a new client take over the slot of the client that was given this ticket, any number of times while that slot
 * lives. It is a secret. Immutable; {@link #toString} hides it.
 */
public final class ReconnectTicket {
    private static final String KIND = "ticket";
    private static final int BYTES = NoiseHandshake.KEY_BYTES + Long.BYTES;

    private final byte[] secret;

    private ReconnectTicket(byte[] secret) {
        this.secret = SecretText.checkedCopy(KIND, secret, BYTES, BYTES);
    }

    /**
     * Reads the output of {@link #toText}, ignoring white space.
     *
     * @throws IllegalArgumentException if the text is not a whole ticket
     */
    public static ReconnectTicket fromText(String text) {
        return new ReconnectTicket(SecretText.parse(KIND, text));
    }

    /**
     * Reads the output of {@link #toBytes}.
     *
     * @throws IllegalArgumentException unless there are 40 bytes
     */
    public static ReconnectTicket fromBytes(byte[] secret) {
        return new ReconnectTicket(secret);
    }

    /** The ticket as one word, to keep across a restart of the game. */
    public String toText() {
        return SecretText.format(KIND, secret);
    }

    /** A copy of the ticket's secret bytes. */
    public byte[] toBytes() {
        return secret.clone();
    }

    @Override
    public String toString() {
        return "ReconnectTicket[hidden]";
    }
}
