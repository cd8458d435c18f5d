package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.PacketKeys;
import java.net.SocketAddress;

/** The keys, packet numbers and address that one handshake produced. A reconnect gives its session a new channel. */
final class Channel {
    /** Just below the point where the number on the wire wraps, so that every connection soon crosses it. */
    static final long FIRST_NUMBER = (1L << Wire.NUMBER_BITS) - 64;

    /** Names this channel in a client's packets, whatever address they come from. */
    final int route;

    final PacketKeys sendKeys;
    final PacketKeys receiveKeys;
    final ReplayWindow window = new ReplayWindow(FIRST_NUMBER);
    SocketAddress peer;
    long nextNumber = FIRST_NUMBER;
    long lastSentNs;
    long lastHeardNs;

    /** Those of the session, once there is one. */
    TrafficCounters counters = new TrafficCounters();

    Channel(int route, SocketAddress peer, byte[] sendSecret, byte[] receiveSecret, long nowNs) {
        this.route = route;
        this.peer = peer;
        this.sendKeys = new PacketKeys(sendSecret);
        this.receiveKeys = new PacketKeys(receiveSecret);
        this.lastSentNs = nowNs;
        this.lastHeardNs = nowNs;
    }
}
