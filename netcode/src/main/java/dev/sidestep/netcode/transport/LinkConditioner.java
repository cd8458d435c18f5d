package dev.sidestep.netcode.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Adds a bottleneck and seeded delay, jitter, loss and duplication to both directions of the transport that it wraps
 * and owns. Each direction has one bottleneck, so at a server's end all clients share it, as they would its uplink.
 *
 * <p>Packets move only while this end is polled: an outgoing one leaves at the first {@link #send}, {@link #receive}
 * or {@link #flush} after it falls due, and an incoming one starts its delay at the first {@code receive} that finds
 * it. Beyond the bottleneck's queue, each direction holds 1,024 packets, or 32,768 at a server's end, and drops the
 * rest. Steady traffic allocates nothing. Like any transport, it is used by one thread at a time.
 */
public final class LinkConditioner implements Transport {
    private record ClosedPeer(SocketAddress peer, long dueNs) {}

    final LinkDirection outgoing;
    final LinkDirection incoming;

    private final ArrayDeque<ClosedPeer> closedPeers = new ArrayDeque<>();
    private final Transport link;
    private final ByteBuffer scratch;
    private final int queuePackets;
    private long latestNs;

    /** Wraps {@code link}, with {@code conditions} in each direction. The seed decides the fate of each packet. */
    public LinkConditioner(Transport link, LinkConditions conditions, long seed) {
        this.link = link;
        // One spare byte lets an oversized packet still be seen as such.
        scratch = ByteBuffer.allocate(MAX_PACKET_BYTES + 1);
        queuePackets =
                link.serverPeer().isEmpty() ? QueuedPacket.SERVER_QUEUE_PACKETS : QueuedPacket.CLIENT_QUEUE_PACKETS;
        SplittableRandom random = new SplittableRandom(seed);
        outgoing = new LinkDirection(conditions, random.split(), scratch.capacity(), queuePackets);
        incoming = new LinkDirection(conditions, random.split(), scratch.capacity(), queuePackets);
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
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        QueuedPacket.checkSize(packet, MAX_PACKET_BYTES);
        if (!link.isOpen()) {
            return false;
        }
        boolean taken = outgoing.offer(peer, packet, nowNs);
        sendDue(nowNs);
        return taken;
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        if (!link.isOpen()) {
            return null;
        }
        flush(nowNs);
        return incoming.pollDue(into, nowNs);
    }

    /** The news is never lost, and waits for the packets that were in flight before it. */
    @Override
    public @Nullable SocketAddress nextClosedPeer(long nowNs) {
        SocketAddress peer;
        while (closedPeers.size() < queuePackets && (peer = link.nextClosedPeer(nowNs)) != null) {
            closedPeers.addLast(new ClosedPeer(peer, incoming.lastDueNs(nowNs)));
        }
        ClosedPeer next = closedPeers.peekFirst();
        return next == null || next.dueNs() - nowNs > 0
                ? null
                : closedPeers.removeFirst().peer();
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return link.serverPeer();
    }

    @Override
    public void expectPeers(int count) {
        link.expectPeers(count);
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        link.writePeer(peer, into);
    }

    @Override
    public SocketAddress addressOf(SocketAddress peer) {
        return link.addressOf(peer);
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

    /** Sends what is still in flight at once, since a real network would deliver a goodbye too. */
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
