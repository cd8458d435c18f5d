package dev.sidestep.netcode.internal.session.endpoint;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.internal.prefetch.Prefetcher;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.SessionTable;
import dev.sidestep.netcode.internal.session.handshake.Entropy;
import dev.sidestep.netcode.internal.session.handshake.PendingClient;
import dev.sidestep.netcode.internal.session.handshake.Route;
import dev.sidestep.netcode.internal.session.handshake.RouteTable;
import dev.sidestep.netcode.internal.session.handshake.ServerHandshake;
import dev.sidestep.netcode.internal.session.packet.Channel;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.session.packet.PacketReader;
import dev.sidestep.netcode.internal.session.packet.PacketWriter;
import dev.sidestep.netcode.internal.session.packet.TrafficCounters;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Accepts sessions on a transport. One thread polls {@link #receive} and then {@link #maintain}, and the listener is
 * called on it. The transport stays the caller's to close.
 */
public final class ServerEndpoint {
    /** Hears of every session, from its opening to its one close. It may send and close, but not poll. */
    public interface Listener {
        void opened(Session session);

        /** The bytes are valid only during this call. */
        void received(Session session, byte[] packet, int offset, int lengthBytes, long nowNs);

        /** The client has timed out, and its slot is held. Either {@link #resumed} or {@link #closed} follows. */
        default void wentAway(Session session) {}

        /** A new client has taken the session over. Nothing from the old one is delivered after this. */
        void resumed(Session session);

        /** Also called from within {@link Session#close}. The text is in {@link Session#closeDetail}. */
        void closed(Session session, DisconnectReason reason);
    }

    private static final int BASE_PACKETS_PER_POLL = 4096;
    private static final int PACKETS_PER_CLIENT_POLL = 8;
    private static final int BATCH_PACKETS = 64;
    private static final int CLOSED_PEERS_PER_POLL = 64;
    private static final long SWEEP_INTERVAL_NS = 25_000_000L;
    private static final CloseReason REPLACED = new CloseReason(DisconnectReason.REPLACED, "");
    private static final CloseReason TIMED_OUT = new CloseReason(DisconnectReason.TIMEOUT, "");

    private final TrafficCounters counters = new TrafficCounters();
    private final RouteTable routes = new RouteTable();
    private final Prefetcher prefetcher = new Prefetcher(this::workingSetAhead);
    private final WorkingSet nothing = new WorkingSet();
    private final Transport transport;
    private final Listener listener;
    private final PacketReader reader;
    private final PacketWriter writer;
    private final SessionTable sessions;
    private final ServerHandshake handshake;
    private final long timeoutNs;
    private final long gracePeriodNs;
    private boolean hasSwept;
    private long lastSweepNs;
    private boolean closed;

    public ServerEndpoint(Transport transport, ServerSettings settings, Listener listener) {
        this.transport = transport;
        this.listener = listener;
        reader = new PacketReader(transport, counters, PacketFormat.CLIENT_HEADER_BYTES, BATCH_PACKETS);
        writer = new PacketWriter(transport, counters, PacketFormat.SERVER_HEADER_BYTES);
        sessions = new SessionTable(settings.maxClients(), settings.wallClock());
        handshake = new ServerHandshake(
                transport, settings.key(), settings.handshakesPerSecond(), reader, writer, counters, sessions, routes);
        timeoutNs = settings.timeout().toNanos();
        gracePeriodNs = settings.gracePeriod().toNanos();
    }

    /** Handles waiting packets, at most 4,096 and 8 more for each session, and returns how many. */
    public int receive(long nowNs) {
        int limit = BASE_PACKETS_PER_POLL + PACKETS_PER_CLIENT_POLL * sessions.size();
        int count = 0;
        SocketAddress peer;
        while (count < limit && (peer = reader.next(nowNs)) != null) {
            count++;
            if (reader.packetsAhead() > 0) {
                prefetcher.load(0, reader.packetsAhead());
            }
            if (reader.isSealed()) {
                receiveSealed(peer, nowNs);
            } else if (!closed && !handshake.receive(peer, nowNs)) {
                counters.rejectedPackets++;
            }
        }
        for (int i = 0; i < CLOSED_PEERS_PER_POLL && (peer = transport.nextClosedPeer(nowNs)) != null; i++) {
            endSessionsAt(peer, nowNs);
        }
        return count;
    }

    /** Sends keep-alives and drops silent clients. Does its work every 25 ms, however often it is called. */
    public void maintain(long nowNs) {
        if (hasSwept && nowNs - lastSweepNs < SWEEP_INTERVAL_NS) {
            return;
        }
        hasSwept = true;
        lastSweepNs = nowNs;
        routes.expire(nowNs);
        if (!transport.isOpen()) {
            close(nowNs);
        }
        for (int slot = 0; slot < sessions.slotLimit(); slot++) {
            Session session = sessions.inSlot(slot);
            if (session == null) {
                continue;
            }
            session.finishClosing(nowNs);
            if (session.isSilent(timeoutNs + gracePeriodNs, nowNs)) {
                session.close(TIMED_OUT, false, nowNs);
            } else if (session.isOpen() && !session.isAway) {
                keepOrHold(session, nowNs);
            }
        }
    }

    /** The channel of a client that is away is closed, so the way back is always a reconnect, which knows what was missed. */
    private void keepOrHold(Session session, long nowNs) {
        if (session.isSilent(timeoutNs, nowNs)) {
            closeRoute(Objects.requireNonNull(routes.find(session.channel.route)), TIMED_OUT, nowNs);
            session.isAway = true;
            listener.wentAway(session);
        } else {
            session.keepAlive(Session.KEEP_ALIVE_NS, nowNs);
        }
    }

    /** Closes every session with {@link DisconnectReason#SHUTDOWN} and accepts no more. */
    public void close(long nowNs) {
        closed = true;
        for (int slot = 0; slot < sessions.slotLimit(); slot++) {
            Session session = sessions.inSlot(slot);
            if (session != null) {
                session.close(DisconnectReason.SHUTDOWN, "", nowNs);
            }
        }
    }

    public TrafficCounters counters() {
        return counters;
    }

    /** Leaving is rare, so a search costs less than an index that every move of a session must keep. */
    private void endSessionsAt(SocketAddress closedPeer, long nowNs) {
        for (int slot = 0; slot < sessions.slotLimit(); slot++) {
            Session session = sessions.inSlot(slot);
            if (session != null && session.peer().equals(closedPeer)) {
                session.linkClosed(nowNs);
            }
        }
    }

    private WorkingSet workingSetAhead(int index) {
        Route route = routes.find(reader.routeAhead(index));
        return route != null && route.session != null && route.packets.isUsed() ? route.session.receiving : nothing;
    }

    private void receiveSealed(SocketAddress peer, long nowNs) {
        Route route = routes.find(reader.route());
        if (route == null) {
            counters.rejectedPackets++;
            return;
        }
        Channel channel = route.channel;
        if (!route.packets.allows(0, nowNs)) {
            counters.throttledPackets++;
            channel.counters.throttledPackets++;
            return;
        }
        long newestBefore = channel.window.newest();
        if (!reader.open(channel, nowNs)) {
            return;
        }
        // Only new, authentic packets are charged, so nobody else can use up a client's packet rate.
        route.packets.take(1, nowNs);
        if (route.closeReason != null) {
            counters.duplicatePackets++;
            if (!PacketFormat.isClose(reader.type()) && peer.equals(channel.peer) && route.mayReply(nowNs)) {
                int maxBodyBytes = reader.lengthBytes() - PacketFormat.SERVER_HEADER_BYTES - PacketCipher.TAG_BYTES;
                writer.sendCloseOnce(channel, PacketFormat.CLOSE, route.closeReason, maxBodyBytes, nowNs);
            }
            return;
        }
        if (route.isOffered()) {
            confirm(route, nowNs);
        }
        Session session = route.session;
        if (session != null) {
            deliver(route, session, peer, nowNs);
        }
        if (route.session != null && channel.window.newest() != newestBefore && !peer.equals(channel.peer)) {
            challengePath(route, peer, nowNs);
        }
    }

    private void deliver(Route route, Session session, SocketAddress peer, long nowNs) {
        switch (reader.type()) {
            case PacketFormat.DATA ->
                listener.received(session, reader.array(), reader.bodyOffset(), reader.bodyBytes(), nowNs);
            case PacketFormat.KEEP_ALIVE -> {}
            case PacketFormat.CLOSE, PacketFormat.CLOSE_AFTER_DATA -> session.closeReceived(reader, nowNs);
            case PacketFormat.PATH_RESPONSE -> {
                if (reader.bodyBytes() == Integer.BYTES
                        && reader.bodyAsInt() == route.challenge
                        && peer.equals(route.candidate)) {
                    route.channel.peer = peer;
                    route.candidate = null;
                }
            }
            default -> session.close(DisconnectReason.PROTOCOL_VIOLATION, "only a server challenges a path", nowNs);
        }
    }

    /** A new address gets only this until it answers. It is no longer than the packet it answers, so it amplifies nothing. */
    private void challengePath(Route route, SocketAddress peer, long nowNs) {
        if (route.mayReply(nowNs)) {
            if (!peer.equals(route.candidate)) {
                route.candidate = peer;
                route.challenge = (int) Entropy.nextLong(transport);
            }
            writer.sendPathChallenge(route.channel, peer, route.challenge, nowNs);
        }
    }

    /** Slots and tokens are taken only now, so a replayed or abandoned handshake costs neither. */
    private void confirm(Route route, long nowNs) {
        if (PacketFormat.isClose(reader.type()) && !route.client.isReconnect()) {
            routes.retire(route.channel.route, reader.bodyAsCloseReason(), nowNs);
            return;
        }
        CloseReason refusal = route.client.isReconnect() ? resume(route, nowNs) : open(route, nowNs);
        if (refusal != null) {
            closeRoute(route, refusal, nowNs);
        } else if (route.session != null && route.channel.nextNumber == Channel.FIRST_NUMBER) {
            writer.sendKeepAlive(route.channel, nowNs);
        }
    }

    private @Nullable CloseReason open(Route route, long nowNs) {
        PendingClient client = route.client;
        CloseReason refusal = sessions.refusal(client.token());
        if (refusal != null) {
            return refusal;
        }
        Session sameClient = sessions.withClientId(client.identity().clientId);
        if (sameClient != null) {
            sameClient.close(REPLACED.reason(), REPLACED.detail(), nowNs);
        }
        if (closed) {
            return new CloseReason(DisconnectReason.SHUTDOWN, "");
        }
        Session session = new Session(client.identity(), sessions.freeSlot(), route.channel, writer, this::ended);
        sessions.add(session, client.token());
        route.session = session;
        listener.opened(session);
        return null;
    }

    private @Nullable CloseReason resume(Route route, long nowNs) {
        Session session = sessions.withTicketId(route.client.identity().ticketId());
        if (session == null) {
            return ServerHandshake.TICKET_EXPIRED;
        }
        // The route of a client that is away is forgotten in time, but not before every older offer is.
        Route old = routes.find(session.channel.route);
        if (old != null && old.order > route.order) {
            return REPLACED;
        }
        if (!session.isAway) {
            closeRoute(Objects.requireNonNull(old), REPLACED, nowNs);
        }
        session.isAway = false;
        route.channel.counters = session.counters();
        session.counters().countReceive(reader.lengthBytes());
        session.channel = route.channel;
        route.session = session;
        listener.resumed(session);
        return null;
    }

    private void closeRoute(Route route, CloseReason why, long nowNs) {
        writer.sendClose(route.channel, PacketFormat.CLOSE, why, nowNs);
        routes.retire(route.channel.route, why, nowNs);
    }

    private void ended(Session session, CloseReason why, long nowNs) {
        sessions.remove(session);
        if (!session.isAway) {
            routes.retire(session.channel.route, why, nowNs);
        }
        listener.closed(session, why.reason());
    }
}
