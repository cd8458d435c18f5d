package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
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

        /** A new client has taken the session over. Nothing from the old one is delivered after this. */
        void resumed(Session session);

        /** Also called from within {@link Session#close}. The text is in {@link Session#closeDetail}. */
        void closed(Session session, DisconnectReason reason);
    }

    private static final int BASE_PACKETS_PER_POLL = 4096;
    private static final int PACKETS_PER_CLIENT_POLL = 8;
    private static final int BATCH_PACKETS = 64;
    private static final long SWEEP_INTERVAL_NS = 25_000_000L;
    private static final CloseReason REPLACED = new CloseReason(DisconnectReason.REPLACED, "");

    private final TrafficCounters counters = new TrafficCounters();
    private final Routes routes = new Routes();
    private final Transport transport;
    private final Listener listener;
    private final PacketReader reader;
    private final PacketWriter writer;
    private final Roster roster;
    private final ServerHandshake handshake;
    private final long timeoutNs;
    private boolean swept;
    private long lastSweepNs;
    private boolean closed;

    public ServerEndpoint(Transport transport, ServerSettings settings, Listener listener) {
        this.transport = transport;
        this.listener = listener;
        reader = new PacketReader(transport, counters, Wire.CLIENT_HEADER_BYTES, BATCH_PACKETS);
        writer = new PacketWriter(transport, counters, Wire.SERVER_HEADER_BYTES);
        roster = new Roster(settings.maxClients(), settings.wallClock());
        handshake = new ServerHandshake(transport, settings, reader, writer, counters, roster, routes);
        timeoutNs = settings.timeout().toNanos();
    }

    /** Handles waiting packets, at most 4,096 and 8 more for each session, and returns how many. */
    public int receive(long nowNs) {
        int limit = BASE_PACKETS_PER_POLL + PACKETS_PER_CLIENT_POLL * roster.size();
        int count = 0;
        SocketAddress peer;
        while (count < limit && (peer = reader.next(nowNs)) != null) {
            count++;
            if (reader.isSealed()) {
                receiveSealed(peer, nowNs);
            } else if (!closed && !handshake.receive(peer, nowNs)) {
                counters.rejectedPackets++;
            }
        }
        return count;
    }

    /** Sends keep-alives and drops silent clients. Does its work every 25 ms, however often it is called. */
    public void maintain(long nowNs) {
        if (swept && nowNs - lastSweepNs < SWEEP_INTERVAL_NS) {
            return;
        }
        swept = true;
        lastSweepNs = nowNs;
        routes.expire(nowNs);
        if (!transport.isOpen()) {
            close(nowNs);
        }
        for (int slot = 0; slot < roster.slotLimit(); slot++) {
            Session session = roster.inSlot(slot);
            if (session == null) {
                continue;
            }
            session.finishClosing(nowNs);
            if (session.isSilent(timeoutNs, nowNs)) {
                session.close(DisconnectReason.TIMEOUT, "", nowNs);
            } else if (session.isOpen()) {
                session.keepAlive(Session.KEEP_ALIVE_NS, nowNs);
            }
        }
    }

    /** Closes every session with {@link DisconnectReason#SHUTDOWN} and accepts no more. */
    public void close(long nowNs) {
        closed = true;
        for (int slot = 0; slot < roster.slotLimit(); slot++) {
            Session session = roster.inSlot(slot);
            if (session != null) {
                session.close(DisconnectReason.SHUTDOWN, "", nowNs);
            }
        }
    }

    public int sessionCount() {
        return roster.size();
    }

    public TrafficCounters counters() {
        return counters;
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
        // Only new, authentic packets are charged, so nobody else can use up a client's allowance.
        route.packets.take(1, nowNs);
        if (route.closeReason != null) {
            counters.duplicatePackets++;
            if (!Wire.isClose(reader.type()) && peer.equals(channel.peer) && route.mayReply(nowNs)) {
                int maxBodyBytes = reader.lengthBytes() - Wire.SERVER_HEADER_BYTES - PacketCipher.TAG_BYTES;
                writer.sendCloseOnce(channel, Wire.CLOSE, route.closeReason, maxBodyBytes, nowNs);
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
            case Wire.DATA ->
                listener.received(session, reader.array(), reader.bodyOffset(), reader.bodyBytes(), nowNs);
            case Wire.KEEP_ALIVE -> {}
            case Wire.CLOSE, Wire.CLOSE_AFTER_DATA ->
                session.closeReceived(reader.bodyAsCloseReason(), reader.type() == Wire.CLOSE_AFTER_DATA, nowNs);
            case Wire.PATH_RESPONSE -> {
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

    /** Until the new address answers, it gets nothing but this, which is no longer than the packet that came from it. */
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
        if (Wire.isClose(reader.type()) && !route.applicant.returning()) {
            routes.retire(route.channel.route, reader.bodyAsCloseReason(), nowNs);
            return;
        }
        CloseReason objection = route.applicant.returning() ? resume(route, nowNs) : open(route, nowNs);
        if (objection != null) {
            dismiss(route, objection, nowNs);
        } else if (route.session != null && route.channel.nextNumber == Channel.FIRST_NUMBER) {
            writer.sendKeepAlive(route.channel, nowNs);
        }
    }

    private @Nullable CloseReason open(Route route, long nowNs) {
        Applicant applicant = route.applicant;
        CloseReason objection = roster.objection(applicant.token());
        if (objection != null) {
            return objection;
        }
        Session namesake = roster.withClientId(applicant.identity().clientId);
        if (namesake != null) {
            namesake.close(REPLACED.reason(), REPLACED.detail(), nowNs);
        }
        if (closed) {
            return new CloseReason(DisconnectReason.SHUTDOWN, "");
        }
        Session session = new Session(applicant.identity(), roster.freeSlot(), route.channel, writer, this::ended);
        roster.add(session, applicant.token());
        route.session = session;
        listener.opened(session);
        return null;
    }

    private @Nullable CloseReason resume(Route route, long nowNs) {
        Session session = roster.withTicketId(route.applicant.identity().ticketId());
        if (session == null) {
            return ServerHandshake.SLOT_GONE;
        }
        Route old = Objects.requireNonNull(routes.find(session.channel.route));
        if (old.order > route.order) {
            return REPLACED;
        }
        dismiss(old, REPLACED, nowNs);
        route.channel.counters = session.counters();
        session.counters().countReceive(reader.lengthBytes());
        session.channel = route.channel;
        route.session = session;
        listener.resumed(session);
        return null;
    }

    private void dismiss(Route route, CloseReason why, long nowNs) {
        writer.sendClose(route.channel, Wire.CLOSE, why, nowNs);
        routes.retire(route.channel.route, why, nowNs);
    }

    private void ended(Session session, CloseReason why, long nowNs) {
        roster.remove(session);
        routes.retire(session.channel.route, why, nowNs);
        listener.closed(session, why.reason());
    }
}
