package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.util.ArrayDeque;
import java.util.SplittableRandom;

/**
 * A perfect, instant network inside one process, for tests and simulated matches. Wrap an end in a link
 * conditioner to make it imperfect. The seed decides all entropy, so it reproduces every byte of a match.
 *
 * <p>The network and all of its ends belong to one thread. Packets are pooled, so steady traffic allocates nothing.
 */
public final class SeededNetwork {
    final ArrayDeque<QueuedPacket> pool = new ArrayDeque<>();
    private final SplittableRandom seeds;
    private int lastNumber;

    /** Creates an empty network. */
    public SeededNetwork(long seed) {
        seeds = new SplittableRandom(seed);
    }

    /** Opens a server's end on a host of its own. */
    public MemoryTransport listen() {
        return new MemoryTransport(this, null, seeds.split());
    }

    /** Opens a client's end that leads to {@code server}, on a host of its own. */
    public MemoryTransport connect(MemoryTransport server) {
        if (server.network != this) {
            throw new IllegalArgumentException("the server is on another network");
        }
        return new MemoryTransport(this, server.address, seeds.split());
    }

    int nextNumber() {
        return ++lastNumber;
    }
}
