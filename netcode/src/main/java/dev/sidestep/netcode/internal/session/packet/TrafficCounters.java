package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.status.Counter;

/** Live totals for an endpoint or for one session, read on the polling thread. Bytes include headers and tags. */
public final class TrafficCounters {
    public long packetsSent;
    public long bytesSent;

    /** For an endpoint, all that arrived; for a session, those that were accepted. */
    public long packetsReceived;

    public long bytesReceived;

    /** Dropped as malformed, forged or meant for no known connection. */
    public long rejectedPackets;

    /** Authentic, but dropped as repeated, older than the replay window, or later than their connection's end. */
    public long duplicatePackets;

    /** Dropped by a rate limit. */
    public long throttledPackets;

    /** The largest packet sent, or received and authenticated. */
    public int maxPacketBytes;

    /** This layer's part of a counter. */
    public long get(Counter counter) {
        return switch (counter) {
            case SENT_PACKETS -> packetsSent;
            case SENT_BYTES -> bytesSent;
            case RECEIVED_PACKETS -> packetsReceived;
            case RECEIVED_BYTES -> bytesReceived;
            case LARGEST_PACKET_BYTES -> maxPacketBytes;
            case REJECTED_PACKETS -> rejectedPackets;
            case DUPLICATE_PACKETS -> duplicatePackets;
            case THROTTLED_PACKETS -> throttledPackets;
            default -> 0;
        };
    }

    void countSend(int lengthBytes, boolean taken) {
        if (taken) {
            packetsSent++;
            bytesSent += lengthBytes;
            noteSize(lengthBytes);
        }
    }

    public void countReceive(int lengthBytes) {
        packetsReceived++;
        bytesReceived += lengthBytes;
    }

    void noteSize(int lengthBytes) {
        maxPacketBytes = Math.max(maxPacketBytes, lengthBytes);
    }
}
