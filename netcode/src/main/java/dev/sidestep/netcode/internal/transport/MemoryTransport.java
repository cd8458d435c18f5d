package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One end on a {@link SeededNetwork}. Its entropy is seeded, so its keys are no secret. */
public final class MemoryTransport implements Transport {
    final SeededNetwork network;
    Address address;
    private final ArrayDeque<QueuedPacket> inbox = new ArrayDeque<>();
    private final @Nullable Address server;
    private final int queuePackets;
    private final SplittableRandom entropy;
    private boolean open = true;

    MemoryTransport(SeededNetwork network, @Nullable Address server, SplittableRandom entropy) {
        this.network = network;
        this.server = server;
        this.queuePackets = server == null ? QueuedPacket.SERVER_QUEUE_PACKETS : QueuedPacket.CLIENT_QUEUE_PACKETS;
        this.entropy = entropy;
        this.address = new Address(this, network.nextNumber(), network.nextNumber());
    }

    /** The peer that other ends see as the sender of this end's packets. */
    public SocketAddress address() {
        return address;
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        QueuedPacket.checkSize(packet, MAX_PACKET_BYTES);
        if (!open || !(peer instanceof Address to) || to.owner.network != network) {
            return false;
        }
        MemoryTransport receiver = to.owner;
        if (receiver.open && to.equals(receiver.address) && receiver.inbox.size() < receiver.queuePackets) {
            receiver.inbox.addLast(QueuedPacket.copyOf(packet, address, network.pool, MAX_PACKET_BYTES));
        }
        return true;
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        QueuedPacket packet = inbox.pollFirst();
        return packet == null ? null : packet.moveTo(into, network.pool);
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.ofNullable(server);
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        into.putInt(((Address) peer).port);
    }

    @Override
    public long hostOf(SocketAddress peer) {
        return ((Address) peer).host;
    }

    @Override
    public void fillEntropy(byte[] into) {
        entropy.nextBytes(into);
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
        network.pool.addAll(inbox);
        inbox.clear();
    }

    @Override
    public String toString() {
        return address.toString();
    }

    /** Ports are unique in a network, and each address exists once. */
    static final class Address extends SocketAddress {
        private static final long serialVersionUID = 1;

        final transient MemoryTransport owner;
        final int host;
        final int port;

        Address(MemoryTransport owner, int host, int port) {
            this.owner = owner;
            this.host = host;
            this.port = port;
        }

        @Override
        public String toString() {
            return "memory-" + host + ":" + port;
        }
    }
}
