package dev.sidestep.netcode.internal.wire;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** A pooled copy of a packet in flight, ordered by when it is due and then by when it was queued. */
public final class QueuedPacket implements Comparable<QueuedPacket> {
    /** Packets that wait at a server's end; more are dropped, as by a full socket buffer. */
    public static final int SERVER_QUEUE_PACKETS = 32_768;

    /** Packets that wait at a client's end; more are dropped. */
    public static final int CLIENT_QUEUE_PACKETS = 1024;

    private final byte[] bytes;
    private int lengthBytes;
    public SocketAddress peer;
    public long dueNs;
    public long order;

    private QueuedPacket(int capacityBytes, SocketAddress peer) {
        this.bytes = new byte[capacityBytes];
        this.peer = peer;
    }

    public static void checkSize(ByteBuffer packet, int limitBytes) {
        if (packet.remaining() > limitBytes) {
            throw new IllegalArgumentException(
                    "a packet of " + packet.remaining() + " bytes is above the limit of " + limitBytes);
        }
    }

    /** Copies the remaining bytes of {@code source} into a packet from {@code pool}, or a new one if that is empty. */
    public static QueuedPacket copyOf(
            ByteBuffer source, SocketAddress peer, ArrayDeque<QueuedPacket> pool, int capacityBytes) {
        QueuedPacket packet = pool.pollLast();
        if (packet == null) {
            packet = new QueuedPacket(capacityBytes, peer);
        }
        packet.peer = peer;
        packet.lengthBytes = source.remaining();
        source.get(source.position(), packet.bytes, 0, packet.lengthBytes);
        return packet;
    }

    /** Copies as much as fits and returns this packet to {@code pool}. */
    public SocketAddress moveTo(ByteBuffer into, ArrayDeque<QueuedPacket> pool) {
        into.put(bytes, 0, Math.min(lengthBytes, into.remaining()));
        pool.addLast(this);
        return peer;
    }

    @Override
    public int compareTo(QueuedPacket other) {
        return dueNs != other.dueNs ? Long.signum(dueNs - other.dueNs) : Long.compare(order, other.order);
    }
}
