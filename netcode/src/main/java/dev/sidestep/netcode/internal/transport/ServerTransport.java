package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Joins a server's network transport, if it has one, and the links of its local clients into one transport. */
public final class ServerTransport implements Transport {
    /** For a server that only local clients reach. */
    public static final class NoNetwork implements Transport {
        @Override
        public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
            return false;
        }

        @Override
        public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
            return null;
        }

        @Override
        public void close() {}
    }

    private final Transport network;
    private final LocalPeer self = new LocalPeer(0, QueuedPacket.SERVER_QUEUE_PACKETS);
    private final AtomicInteger lastNumber = new AtomicInteger();

    public ServerTransport(Transport network) {
        this.network = network;
    }

    /** Opens a local client's end. Any thread may call it. */
    public Transport connect() {
        if (!self.isOpen()) {
            throw new IllegalStateException("the server is closed");
        }
        return new LocalTransport(lastNumber.incrementAndGet(), self);
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        return peer instanceof LocalPeer local ? local.offer(packet, self) : network.send(peer, packet, nowNs);
    }

    /** Local packets go first, so a flood from the network cannot keep the host's own player out. */
    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        SocketAddress local = self.poll(into);
        return local != null ? local : network.receive(into, nowNs);
    }

    @Override
    public @Nullable SocketAddress nextClosedPeer(long nowNs) {
        return network.nextClosedPeer(nowNs);
    }

    @Override
    public void expectPeers(int count) {
        network.expectPeers(count);
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        if (peer instanceof LocalPeer local) {
            // The first byte keeps a local peer's cookie apart from that of a remote one with the same number.
            into.put((byte) 'L').putInt(local.number);
        } else {
            network.writePeer(peer, into);
        }
    }

    @Override
    public SocketAddress addressOf(SocketAddress peer) {
        return network.addressOf(peer);
    }

    @Override
    public long hostOf(SocketAddress peer) {
        return peer instanceof LocalPeer ? 0 : network.hostOf(peer);
    }

    @Override
    public void fillEntropy(byte[] into) {
        network.fillEntropy(into);
    }

    @Override
    public boolean isOpen() {
        return self.isOpen() && network.isOpen();
    }

    @Override
    public void close() {
        self.close();
        network.close();
    }
}
