package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.internal.transport.LocalPeer;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One side of an encrypted connection. Payloads may be lost or reordered, but never arrive twice or altered. Used on
 * its endpoint's polling thread, also from within the listener.
 */
public final class Session {
    /** The most that sealing adds to a payload. Packets from the server need four bytes fewer. */
    public static final int OVERHEAD_BYTES = Wire.CLIENT_HEADER_BYTES + PacketCipher.TAG_BYTES;

    public static final int MAX_PAYLOAD_BYTES = Transport.MAX_PACKET_BYTES - OVERHEAD_BYTES;

    /** The detail of a close is cut to this much UTF-8. */
    public static final int MAX_DETAIL_BYTES = 200;

    /** An idle side sends a keep-alive this often. */
    static final long KEEP_ALIVE_NS = 250_000_000L;

    private static final long OVERTAKEN_DATA_WAIT_NS = 250_000_000L;

    /** The endpoint, which forgets a session that has ended and tells its listener. */
    interface Owner {
        void ended(Session session, CloseReason closeReason, long nowNs);
    }

    final ClientIdentity identity;
    Channel channel;
    private final TrafficCounters counters;
    private final PacketWriter writer;
    private final Owner owner;
    private final int slot;
    private @Nullable CloseReason closeReason;
    private @Nullable CloseReason awaitedClose;
    private long closeAtNs;
    private @Nullable Object attachment;

    Session(ClientIdentity identity, int slot, Channel channel, PacketWriter writer, Owner owner) {
        this.identity = identity;
        this.slot = slot;
        this.channel = channel;
        this.counters = channel.counters;
        this.writer = writer;
        this.owner = owner;
    }

    /**
     * Seals and sends the start of {@code payload}. Allocates nothing.
     *
     * @return false if this session is closed or the transport did not take the packet
     * @throws IllegalArgumentException above {@link #MAX_PAYLOAD_BYTES}
     */
    public boolean send(byte[] payload, int lengthBytes, long nowNs) {
        if (lengthBytes > MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException(
                    "a payload of " + lengthBytes + " bytes is above the limit of " + MAX_PAYLOAD_BYTES);
        }
        return isOpen() && writer.sendData(channel, payload, lengthBytes, nowNs);
    }

    /** Tells the other side why, and calls the listener's {@code closed} before returning. Does nothing if closed. */
    public void close(DisconnectReason reason, String detail, long nowNs) {
        close(new CloseReason(reason, detail), false, nowNs);
    }

    /** The same. With {@code followsData}, the other side waits a moment for payloads that the close has overtaken. */
    public void close(CloseReason why, boolean followsData, long nowNs) {
        if (isOpen()) {
            writer.sendClose(channel, followsData ? Wire.CLOSE_AFTER_DATA : Wire.CLOSE, why, nowNs);
            end(why, nowNs);
        }
    }

    /** How long nothing has been heard from the other side. */
    public long silenceNs(long nowNs) {
        return nowNs - channel.lastHeardNs;
    }

    public boolean isOpen() {
        return closeReason == null;
    }

    /** The text that came with the close, from either side; empty while open. */
    public String closeDetail() {
        return closeReason == null ? "" : closeReason.detail();
    }

    /** The token's client id, or else a number that the server gives out. The same on both sides. */
    public long clientId() {
        return identity.clientId;
    }

    /** A copy of the token's user data on the server; empty without a token, and on the client. */
    public byte[] userData() {
        return identity.userData.clone();
    }

    /** With this a new client can take this session over. */
    public ReconnectTicket ticket() {
        return ReconnectTicket.fromBytes(identity.ticket);
    }

    /** On the server, an index below the client limit, which is free for reuse after the close. On a client, 0. */
    public int slot() {
        return slot;
    }

    /** The other side's latest validated address. */
    public SocketAddress peer() {
        return channel.peer;
    }

    /** Totals that carry on across reconnects. */
    public TrafficCounters counters() {
        return counters;
    }

    /** Whatever the layer above attached. */
    public @Nullable Object attachment() {
        return attachment;
    }

    public void attach(@Nullable Object attachment) {
        this.attachment = attachment;
    }

    @Override
    public String toString() {
        return "client " + clientId();
    }

    /** Takes the other side's close. One that follows data waits a moment for any packet that it has overtaken. */
    void closeReceived(CloseReason why, boolean followsData, long nowNs) {
        if (awaitedClose == null) {
            awaitedClose = why;
            closeAtNs = nowNs + (followsData ? OVERTAKEN_DATA_WAIT_NS : 0);
        }
        finishClosing(nowNs);
    }

    /** Ends this session if the other side has closed it, and there is nothing more to wait for. */
    void finishClosing(long nowNs) {
        if (awaitedClose != null && (nowNs - closeAtNs >= 0 || !channel.window.hasGaps())) {
            end(awaitedClose, nowNs);
        }
    }

    /** Ends this session without telling the other side. */
    void end(CloseReason why, long nowNs) {
        if (isOpen()) {
            closeReason = why;
            owner.ended(this, why, nowNs);
        }
    }

    /** A local peer that is silent is only paused, as by a breakpoint, until its end of the link is closed. */
    boolean isSilent(long timeoutNs, long nowNs) {
        // One that has never been heard may have forgotten the handshake.
        boolean mayBePaused = channel.peer instanceof LocalPeer local && local.isOpen() && counters.packetsReceived > 0;
        return nowNs - channel.lastHeardNs >= timeoutNs && !mayBePaused;
    }

    void keepAlive(long intervalNs, long nowNs) {
        if (nowNs - channel.lastSentNs >= intervalNs) {
            writer.sendKeepAlive(channel, nowNs);
        }
    }
}
