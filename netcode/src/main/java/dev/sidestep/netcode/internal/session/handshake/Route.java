package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.packet.Channel;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.support.TokenBucket;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The server's view of one channel. It is offered by a handshake, joins a session when the client's first sealed
 * packet proves that it holds the keys, and lingers for a while after it has left the session.
 */
public final class Route {
    static final int PACKETS_PER_SECOND = 1000;
    static final int BURST_PACKETS = 512;
    private static final long REPLY_INTERVAL_NS = 50_000_000L;

    public final Channel channel;
    public final PendingClient client;
    public final TokenBucket packets = new TokenBucket(PACKETS_PER_SECOND, BURST_PACKETS);

    /** Counts handshakes, so that a delayed reconnect cannot displace a later one. */
    public final long order;

    public @Nullable Session session;

    /** Set once the channel carries no more payloads. */
    public @Nullable CloseReason closeReason;

    long retiredNs;

    /** An address that the client seems to have moved to, and the number that it must echo from there. */
    public @Nullable SocketAddress candidate;

    public int challenge;
    private long lastReplyNs;

    Route(Channel channel, PendingClient client, long order, long nowNs) {
        this.channel = channel;
        this.client = client;
        this.order = order;
        this.lastReplyNs = nowNs - REPLY_INTERVAL_NS;
    }

    public boolean isOffered() {
        return session == null && closeReason == null;
    }

    /** Paces the packets that are sent only because one arrived. */
    public boolean mayReply(long nowNs) {
        boolean due = nowNs - lastReplyNs >= REPLY_INTERVAL_NS;
        if (due) {
            lastReplyNs = nowNs;
        }
        return due;
    }
}
