package dev.sidestep.netcode.internal.link;

/**
 * The limits on messages in one direction.
 *
 * @param maxMessageBytes the largest body that a receiver takes
 * @param maxQueuedBytes how much may wait to be sent before the connection is given up
 * @param bytesPerSecond the pace of sending; a receiver stops acknowledging at twice that
 */
public record MessageLimits(int maxMessageBytes, int maxQueuedBytes, int bytesPerSecond) {
    /** A game's message from the server. Only a cell's setup may be larger. */
    public static final int MAX_SERVER_MESSAGE_BYTES = 1 << 20;

    public static final MessageLimits TO_CLIENT = new MessageLimits(16 << 20, 4 << 20, 512 << 10);
    public static final MessageLimits TO_SERVER = new MessageLimits(64 << 10, 1 << 20, 32 << 10);

    /** A larger unreliable message is sent reliably. */
    public static final int MAX_UNRELIABLE_BYTES = 1024;

    /** What a message or a packet counts as at least, so that tiny ones are limited in number too. */
    static final int MIN_COST_BYTES = 256;
}
