package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes packets from a transport a batch at a time. System calls and packet handling evict each other from the
 * processor's caches, so alternating between them less often is faster.
 */
final class ReceiveBatch {
    private final Transport transport;
    private final int capacityBytes;
    private final ByteBuffer bytes;
    private final SocketAddress[] senders;
    private final int[] ends;
    private int count;
    private int taken;

    ReceiveBatch(Transport transport, int batchPackets, int capacityBytes) {
        this.transport = transport;
        this.capacityBytes = capacityBytes;
        bytes = ByteBuffer.allocate(batchPackets * capacityBytes);
        senders = new SocketAddress[batchPackets];
        ends = new int[batchPackets];
    }

    /** As {@link Transport#receive}. */
    @Nullable
    SocketAddress receive(ByteBuffer into, long nowNs) {
        if (taken == count && !refill(nowNs)) {
            return null;
        }
        int start = taken == 0 ? 0 : ends[taken - 1];
        into.put(bytes.array(), start, ends[taken] - start);
        return senders[taken++];
    }

    /** How many packets follow the last one in its batch, if that was the first of it. Otherwise 0. */
    int followingTheFirst() {
        return taken == 1 ? count - 1 : 0;
    }

    /** An int of one of those that follow. If the packet is too short, it is of whatever lies behind. */
    int peekInt(int following, int offset) {
        return bytes.clear().getInt(ends[following] + offset);
    }

    private boolean refill(long nowNs) {
        bytes.clear();
        taken = 0;
        for (count = 0; count < senders.length; count++) {
            SocketAddress sender = transport.receive(bytes.limit(bytes.position() + capacityBytes), nowNs);
            if (sender == null) {
                break;
            }
            senders[count] = sender;
            ends[count] = bytes.position();
        }
        return count > 0;
    }
}
