package dev.sidestep.netcode.transport;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Adds seeded delay, jitter, loss and duplication to both directions of the transport that it wraps and owns.
 *
 * <p>Packets move only while this end is polled: an outgoing one leaves at the first {@link #send}, {@link #receive}
 * or {@link #flush} after it falls due, and an incoming one starts its delay at the first {@code receive} that finds
 * it. Each direction queues as many packets as the same end of a {@link MemoryNetwork}; beyond that, sending is
 * back-pressured and incoming packets are dropped. Steady traffic allocates nothing.
 */
public final class LinkConditioner implements Transport {
    private final Transport link;
    private final LinkDirection outgoing;
    private final LinkDirection incoming;
    private final ByteBuffer scratch;
    private final int queuePackets;
    private long latestNs;

    /** Wraps {@code link}, with {@code conditions} in each direction. */
    public LinkConditioner(Transport link, LinkConditions conditions, long seed) {
        this.link = link;
        // One spare byte lets an oversized packet still be seen as such.
        scratch = ByteBuffer.allocate(link.maxPacketBytes() + 1);
        queuePackets =
                link.serverPeer() == null ? MemoryNetwork.SERVER_QUEUE_PACKETS : MemoryNetwork.CLIENT_QUEUE_PACKETS;
        SplittableRandom random = new SplittableRandom(seed);
        outgoing = new LinkDirection(conditions, random.split(), scratch.capacity(), queuePackets);
        incoming = new LinkDirection(conditions, random.split(), scratch.capacity(), queuePackets);
    }

    /** The packets that this end sends. */
    public LinkDirection outgoing() {
        return outgoing;
    }

    /** The packets that this end receives. */
    public LinkDirection incoming() {
        return incoming;
    }

    /** Applies {@code conditions} to later packets in both directions. */
    public void set(LinkConditions conditions) {
        outgoing.set(conditions);
        incoming.set(conditions);
    }

    /** Moves packets along without delivering any, so that the link keeps its timing while its owner is idle. */
    public void flush(long nowNs) {
        sendDue(nowNs);
        SocketAddress peer;
        for (int i = 0; i < queuePackets && (peer = link.receive(scratch.clear(), nowNs)) != null; i++) {
            incoming.offer(peer, scratch.flip(), nowNs);
        }
    }

    @Override
    public SendResult send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        Packet.checkSize(packet, maxPacketBytes());
        if (!link.isOpen()) {
            return SendResult.CLOSED;
        }
        boolean taken = outgoing.offer(peer, packet, nowNs);
        sendDue(nowNs);
        return taken ? SendResult.SENT : SendResult.BACK_PRESSURED;
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        if (!link.isOpen()) {
            return null;
        }
        flush(nowNs);
        return incoming.pollDue(into, nowNs);
    }

    @Override
    public int maxPacketBytes() {
        return link.maxPacketBytes();
    }

    @Override
    public @Nullable SocketAddress serverPeer() {
        return link.serverPeer();
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        link.writePeer(peer, into);
    }

    @Override
    public long hostOf(SocketAddress peer) {
        return link.hostOf(peer);
    }

    @Override
    public void fillEntropy(byte[] into) {
        link.fillEntropy(into);
    }

    @Override
    public boolean isOpen() {
        return link.isOpen();
    }

    /** Sends what is still in flight at once, unless it is held, since a real network would deliver a goodbye too. */
    @Override
    public void close() {
        SocketAddress peer;
        while ((peer = outgoing.pollEarly(scratch.clear())) != null) {
            link.send(peer, scratch.flip(), latestNs);
        }
        link.close();
    }

    @Override
    public String toString() {
        return link.toString();
    }

    private void sendDue(long nowNs) {
        latestNs = nowNs;
        SocketAddress peer;
        while ((peer = outgoing.pollDue(scratch.clear(), nowNs)) != null) {
            link.send(peer, scratch.flip(), nowNs);
        }
    }
}
