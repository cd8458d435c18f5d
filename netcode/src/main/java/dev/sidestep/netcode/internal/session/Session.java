package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.session.packet.Channel;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.session.packet.PacketReader;
import dev.sidestep.netcode.internal.session.packet.PacketWriter;
import dev.sidestep.netcode.internal.session.packet.TrafficCounters;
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
    public static final int OVERHEAD_BYTES = PacketFormat.CLIENT_HEADER_BYTES + PacketCipher.TAG_BYTES;

    public static final int MAX_PAYLOAD_BYTES = Transport.MAX_PACKET_BYTES - OVERHEAD_BYTES;

    /** An idle side sends a keep-alive this often. */
    public static final long KEEP_ALIVE_NS = 250_000_000L;

    private static final long OVERTAKEN_DATA_WAIT_NS = 250_000_000L;

    /** The endpoint, which forgets a session that has ended and tells its listener. */
    public interface Owner {
        void ended(Session session, CloseReason closeReason, long nowNs);
    }

    public final ClientIdentity identity;
    public Channel channel;

    /** Whether its channel has timed out and is closed, while the server holds the slot for a reconnect. */
    public boolean isAway;

    /** The objects to prefetch before one of its packets is handled, in this layer and those above. */
    public WorkingSet receiving = new WorkingSet();

    private final TrafficCounters counters;
    private final PacketWriter writer;
    private final Owner owner;
    private final int slot;
    private @Nullable CloseReason closeReason;
    private @Nullable CloseReason awaitedClose;
    private long closeAtNs;
    private @Nullable Object attachment;

    public Session(ClientIdentity identity, int slot, Channel channel, PacketWriter writer, Owner owner) {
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
     * @return false if this session is closed or away, or the transport did not take the packet
     * @throws IllegalArgumentException above {@link #MAX_PAYLOAD_BYTES}
     */
    public boolean send(byte[] payload, int lengthBytes, long nowNs) {
        if (lengthBytes > MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException(
                    "a payload of " + lengthBytes + " bytes is above the limit of " + MAX_PAYLOAD_BYTES);
        }
        return isOpen() && !isAway && writer.sendData(channel, payload, lengthBytes, nowNs);
    }

    /** Tells the other side why, and calls the listener's {@code closed} before returning. Does nothing if closed. */
    public void close(DisconnectReason reason, String detail, long nowNs) {
        close(new CloseReason(reason, detail), false, nowNs);
    }

    /** The same. With {@code followsData}, the other side waits a moment for payloads that the close has overtaken. */
    public void close(CloseReason why, boolean followsData, long nowNs) {
        if (isOpen() && !isAway) {
            writer.sendClose(channel, followsData ? PacketFormat.CLOSE_AFTER_DATA : PacketFormat.CLOSE, why, nowNs);
        }
        end(why, nowNs);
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

    /** Handles the reader's close packet. One that follows data waits a moment for packets that it has overtaken. */
    public void closeReceived(PacketReader reader, long nowNs) {
        if (awaitedClose == null) {
            awaitedClose = reader.bodyAsCloseReason();
            closeAtNs = nowNs + (reader.type() == PacketFormat.CLOSE_AFTER_DATA ? OVERTAKEN_DATA_WAIT_NS : 0);
        }
        finishClosing(nowNs);
    }

    /** Ends this session if the other side has closed it, and there is nothing more to wait for. */
    public void finishClosing(long nowNs) {
        if (awaitedClose != null && (nowNs - closeAtNs >= 0 || !channel.window.hasGaps())) {
            end(awaitedClose, nowNs);
        }
    }

    /** Ends this session because the other side has closed its link. A reason that it gave first still holds. */
    public void linkClosed(long nowNs) {
        end(awaitedClose != null ? awaitedClose : new CloseReason(DisconnectReason.LEFT, ""), nowNs);
    }

    /** Ends this session without telling the other side. */
    public void end(CloseReason why, long nowNs) {
        if (isOpen()) {
            closeReason = why;
            owner.ended(this, why, nowNs);
        }
    }

    /** Whether the peer has timed out. A local one may be stopped at a breakpoint, so it never does while its end is open. */
    public boolean isSilent(long timeoutNs, long nowNs) {
        // A local peer that has never sent a sealed packet does time out, since it may have given up the handshake.
        boolean mayBePaused = channel.peer instanceof LocalPeer local && local.isOpen() && counters.packetsReceived > 0;
        return nowNs - channel.lastHeardNs >= timeoutNs && !mayBePaused;
    }

    public void keepAlive(long intervalNs, long nowNs) {
        if (nowNs - channel.lastSentNs >= intervalNs) {
            writer.sendKeepAlive(channel, nowNs);
        }
    }
}
