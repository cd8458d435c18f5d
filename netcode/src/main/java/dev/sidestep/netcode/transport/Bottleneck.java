package dev.sidestep.netcode.transport;

/** The rate of a simulated link, and the size of the drop-tail queue before it. */
record Bottleneck(int kilobitsPerSecond, int queueBytes) {
    static final Bottleneck NONE = new Bottleneck(0, 0);
    static final int IP_AND_UDP_HEADER_BYTES = 28;

    boolean isNone() {
        return kilobitsPerSecond == 0;
    }

    /** How long the link takes to send this many bytes. */
    long transmissionNs(int bytes) {
        return bytes * 8_000_000L / kilobitsPerSecond;
    }

    /** The most packets that the queue can hold. */
    int queuePackets() {
        return queueBytes / IP_AND_UDP_HEADER_BYTES;
    }

    @Override
    public String toString() {
        return kilobitsPerSecond + " kbit/s behind a queue of " + queueBytes + " bytes";
    }
}
