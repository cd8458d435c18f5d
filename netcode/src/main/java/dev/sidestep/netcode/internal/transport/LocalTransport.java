package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A client's end of a link to a server in the same process. */
final class LocalTransport implements Transport {
    private final LocalPeer self;
    private final LocalPeer server;
    private final SplittableRandom entropy;

    LocalTransport(int number, LocalPeer server) {
        this.server = server;
        self = new LocalPeer(number, QueuedPacket.CLIENT_QUEUE_PACKETS);
        entropy = new SplittableRandom(number);
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        return server.offer(packet, self);
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        return self.poll(into);
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.of(server);
    }

    /**
     * Seeded, because it times the handshake's retries and a simulated run must repeat. It makes only this client's half
     * of a key exchange that never leaves the process; the server's half and the reconnect ticket are the server's.
     */
    @Override
    public void fillEntropy(byte[] into) {
        entropy.nextBytes(into);
    }

    @Override
    public boolean isOpen() {
        return self.isOpen();
    }

    @Override
    public void close() {
        self.close();
    }

    @Override
    public String toString() {
        return self.toString();
    }
}
