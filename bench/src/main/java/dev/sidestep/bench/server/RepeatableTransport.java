package dev.sidestep.bench.server;

import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Gives a server the same secrets on any link, so that traffic which was recorded for one server is good for the next. Its
 * entropy is seeded, and it knows a client by its number rather than its address. For benchmarks only.
 */
abstract class RepeatableTransport implements Transport {
    final Transport link;

    private final Map<SocketAddress, Integer> clientNumbers = new HashMap<>();
    private final Random entropy = new Random(1);

    RepeatableTransport(Transport link) {
        this.link = link;
    }

    final void addClient(SocketAddress address) {
        clientNumbers.put(address, clientNumbers.size());
    }

    final int numberOf(SocketAddress client) {
        return Objects.requireNonNull(clientNumbers.get(client), "a packet came from a stranger");
    }

    @Override
    public final void writePeer(SocketAddress peer, ByteBuffer into) {
        into.putInt(numberOf(peer));
    }

    @Override
    public final SocketAddress addressOf(SocketAddress peer) {
        return link.addressOf(peer);
    }

    @Override
    public final long hostOf(SocketAddress peer) {
        return numberOf(peer);
    }

    @Override
    public final void fillEntropy(byte[] into) {
        entropy.nextBytes(into);
    }

    @Override
    public final @Nullable SocketAddress nextClosedPeer(long nowNs) {
        return link.nextClosedPeer(nowNs);
    }

    @Override
    public final boolean isOpen() {
        return link.isOpen();
    }

    @Override
    public final void close() {
        link.close();
    }
}
