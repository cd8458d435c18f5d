package dev.sidestep.web.server;

import dev.sidestep.netcode.transport.Transport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A client's transport that does on the wire what a browser does. */
abstract class Tab implements Transport {
    private static final SocketAddress SERVER = InetSocketAddress.createUnresolved("server", 1);

    final Queue<byte[]> arrived = new ConcurrentLinkedQueue<>();
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    abstract void write(byte[] packet);

    /** Closes as a closing tab does, or else as a page that will dial again. */
    abstract void hangUp(boolean isLeaving);

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        byte[] bytes = new byte[packet.remaining()];
        packet.get(bytes);
        write(bytes);
        return true;
    }

    @Override
    public SocketAddress receive(ByteBuffer into, long nowNs) {
        byte[] packet = arrived.poll();
        if (packet == null) {
            return null;
        }
        into.put(packet);
        return SERVER;
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.of(SERVER);
    }
}
