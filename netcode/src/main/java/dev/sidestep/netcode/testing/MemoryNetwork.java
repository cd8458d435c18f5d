package dev.sidestep.netcode.testing;

import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.transport.Transport;

/**
 * A perfect, instant network inside one process, whose clients a server takes for remote ones: they need tokens, meet
 * rate limits and time out. Wrap an end in a {@link dev.sidestep.netcode.transport.LinkConditioner} to spoil it.
 *
 * <p>The seed decides every key, and so every byte of a match. Never carry its packets to a real network. The network
 * and all of its ends belong to one thread. To play without a socket, use {@code
 * Server.connectLocally}.
 */
public final class MemoryNetwork {
    private final SeededNetwork network;

    /** Creates a network with no ends yet. */
    public MemoryNetwork(long seed) {
        network = new SeededNetwork(seed);
    }

    /** Opens an end for a server. Beyond 32,768 waiting packets it drops them. */
    public Transport listen() {
        return network.listen();
    }

    /**
     * Opens an end for a client, on a host of its own. Beyond 1,024 waiting packets it drops them.
     *
     * @throws IllegalArgumentException unless {@code server} came from this network's {@link #listen}
     */
    public Transport connect(Transport server) {
        if (!(server instanceof MemoryTransport end)) {
            throw new IllegalArgumentException("the server is on another network");
        }
        return network.connect(end);
    }
}
