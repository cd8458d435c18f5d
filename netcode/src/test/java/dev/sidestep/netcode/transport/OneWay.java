package dev.sidestep.netcode.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.util.PriorityQueue;

/** Lets a test spoil one direction of a conditioned link. */
public final class OneWay {
    private final LinkDirection direction;

    private OneWay(LinkDirection direction) {
        this.direction = direction;
    }

    public static OneWay outgoing(LinkConditioner link) {
        return new OneWay(link.outgoing);
    }

    public static OneWay incoming(LinkConditioner link) {
        return new OneWay(link.incoming);
    }

    public void set(LinkConditions conditions) {
        direction.set(conditions);
    }

    /** Delivers nothing until {@link #release}. Packets queue up meanwhile. */
    public void hold() {
        direction.inFlight = new HeldQueue(direction.inFlight);
    }

    /** Ends a {@link #hold}: all that fell due during it arrives at once, in order. */
    public void release() {
        direction.inFlight = new PriorityQueue<>(direction.inFlight);
    }

    private static final class HeldQueue extends PriorityQueue<QueuedPacket> {
        private static final long serialVersionUID = 1;

        HeldQueue(PriorityQueue<QueuedPacket> packets) {
            super(packets);
        }

        @Override
        public QueuedPacket poll() {
            return null;
        }
    }
}
