package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.Packet;
import java.util.ArrayDeque;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A perfect, instant network inside one process, for tests and simulated matches. Wrap an end in a link
 * conditioner to make it imperfect. The seed decides all entropy, so it reproduces every byte of a match.
 *
 * <p>The network and all of its ends belong to one thread. Packets are pooled, so steady traffic allocates nothing.
 */
public final class SeededNetwork {
    final ArrayDeque<Packet> pool = new ArrayDeque<>();
    private final SplittableRandom seeds;
    private int lastNumber;

    /** Creates an empty network. */
    public SeededNetwork(long seed) {
        seeds = new SplittableRandom(seed);
    }

    /** Opens a server's end on a host of its own. */
    public MemoryTransport listen() {
        return open(nextNumber(), null, Packet.SERVER_QUEUE_PACKETS);
    }

    /** Opens a client's end that leads to {@code server}, on a host of its own. */
    public MemoryTransport connect(MemoryTransport server) {
        return open(nextNumber(), server, Packet.CLIENT_QUEUE_PACKETS);
    }

    /** Opens a client's end on the same host as {@code neighbour}, as if both were behind one router. */
    public MemoryTransport connectBeside(MemoryTransport neighbour, MemoryTransport server) {
        return open(neighbour.address.host, server, Packet.CLIENT_QUEUE_PACKETS);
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
