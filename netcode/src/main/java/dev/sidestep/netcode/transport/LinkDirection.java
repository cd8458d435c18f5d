package dev.sidestep.netcode.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One direction of a {@link LinkConditioner}. Changes take effect at once, on the thread that polls the link. */
final class LinkDirection {
    PriorityQueue<QueuedPacket> inFlight = new PriorityQueue<>();

    private final ArrayDeque<QueuedPacket> pool = new ArrayDeque<>();
    private final SplittableRandom random;
    private final int packetBytes;
    private final int queuePackets;
    private LinkConditions conditions;
    private long nextOrder;
    private long lastDueNs;
    private long backlogNs;
    private long backlogAtNs;

    LinkDirection(LinkConditions conditions, SplittableRandom random, int packetBytes, int queuePackets) {
        this.conditions = conditions;
        this.random = random;
        this.packetBytes = packetBytes;
        this.queuePackets = queuePackets;
    }

    /** Applies {@code conditions} to later packets; those in flight keep their time of arrival. */
    void set(LinkConditions conditions) {
        this.conditions = conditions;
    }

    /** Returns false if too many packets are in flight. One lost by chance or at the bottleneck counts as taken. */
    boolean offer(SocketAddress peer, ByteBuffer packet, long nowNs) {
        int limit = queuePackets + conditions.bottleneck.queuePackets();
        if (inFlight.size() >= limit) {
            return false;
        }
        if (joinsQueue(packet.remaining(), nowNs) && !happens(conditions.lossPercent)) {
            enqueue(peer, packet, nowNs + backlogNs);
            if (happens(conditions.duplicatePercent) && inFlight.size() < limit) {
                enqueue(peer, packet, nowNs + backlogNs);
            }
        }
        return true;
    }

    @Nullable
    SocketAddress pollDue(ByteBuffer into, long nowNs) {
        QueuedPacket next = inFlight.peek();
        return next == null || next.dueNs - nowNs > 0 ? null : pollEarly(into);
    }

    @Nullable
    SocketAddress pollEarly(ByteBuffer into) {
        QueuedPacket next = inFlight.poll();
        return next == null ? null : next.moveTo(into, pool);
    }

    /** When all that is now in flight will have arrived. */
    long lastDueNs(long nowNs) {
        return inFlight.isEmpty() ? nowNs : lastDueNs;
    }

    /** Adds a packet to the bottleneck's backlog, which is the time until its last bit has left, if it fits. */
    private boolean joinsQueue(int payloadBytes, long nowNs) {
        Bottleneck bottleneck = conditions.bottleneck;
        if (bottleneck.isNone()) {
            backlogNs = 0;
            return true;
        }
        backlogNs = backlogNs == 0 ? 0 : Math.max(0, backlogNs - (nowNs - backlogAtNs));
        backlogAtNs = nowNs;
        long packetNs = bottleneck.transmissionNs(payloadBytes + Bottleneck.IP_AND_UDP_HEADER_BYTES);
        if (backlogNs > 0 && backlogNs + packetNs > bottleneck.transmissionNs(bottleneck.queueBytes())) {
            return false;
        }
        backlogNs += packetNs;
        return true;
    }

    private void enqueue(SocketAddress peer, ByteBuffer bytes, long sentNs) {
        long jitterNs = conditions.jitterNs == 0 ? 0 : random.nextLong(-conditions.jitterNs, conditions.jitterNs + 1);
        QueuedPacket packet = QueuedPacket.copyOf(bytes, peer, pool, packetBytes);
        packet.dueNs = sentNs + Math.max(0, conditions.delayNs + jitterNs);
        packet.order = nextOrder++;
        if (inFlight.isEmpty() || packet.dueNs - lastDueNs > 0) {
            lastDueNs = packet.dueNs;
        }
        inFlight.add(packet);
    }

    private boolean happens(double percent) {
        return percent > 0 && random.nextDouble() * 100 < percent;
    }
}
