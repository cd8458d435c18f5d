package dev.sidestep.netcode.transport;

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

    public void hold() {
        direction.hold();
    }

    public void release() {
        direction.release();
    }
}
