package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.internal.crypto.PacketKeys;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import java.net.SocketAddress;

/** The keys, packet numbers and address that one handshake produced. A reconnect gives its session a new channel. */
public final class Channel {
    /** Just below the point where the number on the wire wraps, so that every connection soon crosses it. */
    public static final long FIRST_NUMBER = (1L << PacketFormat.NUMBER_BITS) - 64;

    /** Names this channel in a client's packets, whatever address they come from. */
    public final int route;

    public final PacketKeys sendKeys;
    final PacketKeys receiveKeys;
    public final ReplayWindow window = new ReplayWindow(FIRST_NUMBER);
    public SocketAddress peer;
    public long nextNumber = FIRST_NUMBER;
    public long lastSentNs;
    public long lastHeardNs;

    /** Those of the session, once there is one. */
    public TrafficCounters counters = new TrafficCounters();

    public Channel(int route, SocketAddress peer, byte[] sendSecret, byte[] receiveSecret, long nowNs) {
        this.route = route;
        this.peer = peer;
        this.sendKeys = new PacketKeys(sendSecret);
        this.receiveKeys = new PacketKeys(receiveSecret);
        this.lastSentNs = nowNs;
        this.lastHeardNs = nowNs;
    }

    public void listIn(WorkingSet receiving, WorkingSet sending) {
        receiveKeys.listIn(receiving.add(this, counters, peer, window, window.seen));
        sendKeys.listIn(sending.add(this, counters, peer));
    }
}
