package dev.sidestep.netcode.transport;

import java.util.ArrayDeque;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A perfect, instant network inside one process, for tests and simulated matches. Wrap an end in a {@link
 * LinkConditioner} to make it imperfect. The seed decides all entropy, so it reproduces every byte of a match.
 *
 * <p>The network and all of its ends belong to one thread. Packets are pooled, so steady traffic allocates nothing.
 */
public final class MemoryNetwork {
    /** Packets that wait at a server's end; more are dropped, as by a full socket buffer. */
    public static final int SERVER_QUEUE_PACKETS = 32_768;

    /** Packets that wait at a client's end; more are dropped. */
    public static final int CLIENT_QUEUE_PACKETS = 1024;

    final ArrayDeque<Packet> pool = new ArrayDeque<>();
    private final SplittableRandom seeds;
    private int lastNumber;

    /** Creates an empty network. */
    public MemoryNetwork(long seed) {
        seeds = new SplittableRandom(seed);
    }

    /** Opens a server's end on a host of its own. */
    public MemoryTransport listen() {
        return open(nextNumber(), null, SERVER_QUEUE_PACKETS);
    }

    /** Opens a client's end that leads to {@code server}, on a host of its own. */
    public MemoryTransport connect(MemoryTransport server) {
        return open(nextNumber(), server, CLIENT_QUEUE_PACKETS);
    }

    /** Opens a client's end on the same host as {@code neighbour}, as if both were behind one router. */
    public MemoryTransport connectBeside(MemoryTransport neighbour, MemoryTransport server) {
        return open(neighbour.address.host, server, CLIENT_QUEUE_PACKETS);
    }

    int nextNumber() {
        return ++lastNumber;
    }

    private MemoryTransport open(int host, @Nullable MemoryTransport server, int queuePackets) {
        if (server != null && server.network != this) {
            throw new IllegalArgumentException("the server is on another network");
        }
        return new MemoryTransport(this, host, server == null ? null : server.address, queuePackets, seeds.split());
    }
}
