package dev.sidestep.netcode.transport;

import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_SNDBUF;

import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.util.Optional;

/** Sizes the kernel's buffers of a socket. Sizes are those that Java and the sysctls use; Linux books twice as much. */
final class SocketBuffers {
    static final int SERVER_BYTES = 8 << 20;
    static final int CLIENT_BYTES = 512 << 10;

    private static final int MIN_BYTES = 64 << 10;
    /** What Linux charges for a small packet, such as a client's input, with its own bookkeeping. */
    private static final int BYTES_PER_PACKET = 416;
    /** At 60 inputs a second, this lets the polling thread pause for 130 ms. It also holds two full snapshots. */
    private static final int PACKETS_PER_CLIENT = 8;

    private static final int BYTES_PER_CLIENT = PACKETS_PER_CLIENT * BYTES_PER_PACKET;

    private SocketBuffers() {}

    /** Linux silently trims a request that is too large; the BSDs refuse it. */
    static void grow(DatagramChannel channel, int bytes) throws IOException {
        try {
            channel.setOption(SO_RCVBUF, bytes);
            channel.setOption(SO_SNDBUF, bytes);
        } catch (IOException e) {
            if (bytes <= MIN_BYTES) {
                throw e;
            }
            grow(channel, bytes / 2);
        }
    }

    /** Asks for room for this many clients, and returns a warning if the system grants less. */
    static Optional<String> reserve(DatagramChannel channel, int clients) throws IOException {
        if (neededBytes(clients) > SERVER_BYTES) {
            grow(channel, neededBytes(clients));
        }
        return shortfall(Math.min(channel.getOption(SO_RCVBUF), channel.getOption(SO_SNDBUF)), clients);
    }

    static Optional<String> shortfall(int grantedBytes, int clients) {
        if (grantedBytes >= neededBytes(clients)) {
            return Optional.empty();
        }
        int advisedBytes = Math.max(SERVER_BYTES, neededBytes(clients));
        return Optional.of("The system limits a socket buffer to " + grantedBytes + " bytes, enough for "
                + grantedBytes / BYTES_PER_CLIENT + " clients but not for maxClients of " + clients
                + ", so a short pause will lose packets. On Linux, raise the limit: sysctl -w net.core.rmem_max="
                + advisedBytes + " net.core.wmem_max=" + advisedBytes);
    }

    private static int neededBytes(int clients) {
        return (int) Math.min(Integer.MAX_VALUE, (long) clients * BYTES_PER_CLIENT);
    }
}
