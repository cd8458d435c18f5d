package dev.sidestep.netcode.internal.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One end of a link inside the process: its address, and the packets that wait for it. Safe on any thread. */
public final class LocalPeer extends SocketAddress {
    private static final long serialVersionUID = 1;

    final int number;

    private final int capacityPackets;
    private final transient ArrayDeque<QueuedPacket> inbox = new ArrayDeque<>();
    private final transient ArrayDeque<QueuedPacket> pool = new ArrayDeque<>();

    /** Lets {@link #poll} skip the lock while the inbox is empty. */
    private volatile boolean hasPackets;

    private volatile boolean open = true;

    LocalPeer(int number, int capacityPackets) {
        this.number = number;
        this.capacityPackets = capacityPackets;
    }

    public boolean isOpen() {
        return open;
    }

    synchronized boolean offer(ByteBuffer packet, LocalPeer sender) {
        QueuedPacket.checkSize(packet, Transport.MAX_PACKET_BYTES);
        if (!open || !sender.open) {
            return false;
        }
        if (inbox.size() == capacityPackets) {
            // Drop the oldest: the newest may be a close, and a local peer never times out.
            pool.addLast(inbox.removeFirst());
        }
        inbox.addLast(QueuedPacket.copyOf(packet, sender, pool, Transport.MAX_PACKET_BYTES));
        hasPackets = true;
        return true;
    }

    @Nullable
    SocketAddress poll(ByteBuffer into) {
        return hasPackets ? take(into) : null;
    }

    private synchronized @Nullable SocketAddress take(ByteBuffer into) {
        QueuedPacket packet = inbox.pollFirst();
        hasPackets = !inbox.isEmpty();
        return packet == null ? null : packet.moveTo(into, pool);
    }

    synchronized void close() {
        open = false;
        inbox.clear();
        pool.clear();
    }

    @Override
    public String toString() {
        return "local-" + number;
    }
}
