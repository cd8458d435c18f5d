package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.session.TrafficCounters;
import dev.sidestep.netcode.status.Counter;
import org.jspecify.annotations.Nullable;

/** The values of the counters. What a connection counts is added to its server's too. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each total.
public final class Tally {
    private final long[] totals = new long[Counter.values().length];
    private final @Nullable Tally parent;

    public Tally(@Nullable Tally parent) {
        this.parent = parent;
    }

    public void increment(Counter counter) {
        add(counter, 1);
    }

    public void add(Counter counter, long amount) {
        totals[counter.ordinal()] += amount;
        if (parent != null) {
            parent.add(counter, amount);
        }
    }

    public long own(Counter counter) {
        return totals[counter.ordinal()];
    }

    /** A total, together with what the session layer counted of it. */
    public long total(Counter counter, TrafficCounters traffic) {
        long below = switch (counter) {
            case SENT_PACKETS -> traffic.packetsSent();
            case SENT_BYTES -> traffic.bytesSent();
            case RECEIVED_PACKETS -> traffic.packetsReceived();
            case RECEIVED_BYTES -> traffic.bytesReceived();
            case LARGEST_PACKET_BYTES -> traffic.maxPacketBytes();
            case REJECTED_PACKETS -> traffic.rejectedPackets();
            case DUPLICATE_PACKETS -> traffic.duplicatePackets();
            case THROTTLED_PACKETS -> traffic.throttledPackets();
            default -> 0;
        };
        return own(counter) + below;
    }
}
