package dev.sidestep.netcode.internal.message;

/**
 * The limits on messages in one direction.
 *
 * @param maxMessageBytes the largest body that a receiver takes
 * @param maxQueuedBytes how much may wait to be sent before the connection is given up
 * @param bytesPerSecond the fastest pace of sending, by {@link #costOf}; a receiver stops acknowledging at twice that
 * @param windowSegments how many segments of the reliable stream may be unacknowledged
 */
public record MessageLimits(int maxMessageBytes, int maxQueuedBytes, int bytesPerSecond, int windowSegments) {
    /** A game's message from the server. Only a cell's setup may be larger. */
    public static final int MAX_SERVER_MESSAGE_BYTES = 1 << 20;

    public static final MessageLimits TO_CLIENT = new MessageLimits(16 << 20, 4 << 20, 512 << 10, 512);
    public static final MessageLimits TO_SERVER = new MessageLimits(64 << 10, 1 << 20, 32 << 10, 128);

    /** A larger unreliable message is sent reliably. */
    public static final int MAX_UNRELIABLE_BYTES = 1024;

    // What each counts as at least, so that tiny ones are limited in number too.
    public static final int MIN_MESSAGE_COST_BYTES = 32;
    private static final int MIN_PACKET_COST_BYTES = 256;

    /** What a packet that completes some messages takes from the pace. The sender and the receiver both count by this. */
    public static int costOf(int packetBytes, int messages) {
        return Math.max(MIN_PACKET_COST_BYTES, Math.max(packetBytes, messages * MIN_MESSAGE_COST_BYTES));
    }
}
