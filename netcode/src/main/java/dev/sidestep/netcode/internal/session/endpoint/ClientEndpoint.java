package dev.sidestep.netcode.internal.session.endpoint;

import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.handshake.ClientHandshake;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.session.packet.PacketReader;
import dev.sidestep.netcode.internal.session.packet.PacketWriter;
import dev.sidestep.netcode.internal.session.packet.TrafficCounters;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Opens one session to the transport's server, starting at the first poll. One thread polls {@link #receive} and then
 * {@link #maintain}, and the listener is called on it. The transport stays the caller's to close.
 */
public final class ClientEndpoint {
    /** Hears of the session. It may send and close, but not poll. */
    public interface Listener {
        /** Keys are agreed. If others took the last slots meanwhile, {@code closed} still follows with that reason. */
        void opened(Session session);

        /** The bytes are valid only during this call. */
        void received(Session session, byte[] packet, int offset, int lengthBytes, long nowNs);

        /** Called once, whether or not a session was opened, and also from within {@code close}. */
        void closed(DisconnectReason reason, String detail);
    }

    private static final int PACKETS_PER_POLL = 1024;

    private final TrafficCounters counters = new TrafficCounters();
    private final Transport transport;
    private final Listener listener;
    private final PacketReader reader;
    private final PacketWriter writer;
    private final ClientHandshake handshake;
    private final long connectTimeoutNs;
    private final long timeoutNs;
    private @Nullable Session session;
    private boolean started;
    private long startedNs;
    private boolean closed;

    public ClientEndpoint(Transport transport, ClientSettings settings, Listener listener) {
        SocketAddress server = transport
                .serverPeer()
                .orElseThrow(() -> new IllegalArgumentException(
                        "a client needs a transport that leads to a server, not one that listens"));
        this.transport = transport;
        this.listener = listener;
        reader = new PacketReader(transport, counters, PacketFormat.SERVER_HEADER_BYTES, 1);
        writer = new PacketWriter(transport, counters, PacketFormat.CLIENT_HEADER_BYTES);
        handshake = new ClientHandshake(transport, server, settings.token(), settings.ticket(), writer);
        connectTimeoutNs = settings.connectTimeout().toNanos();
        timeoutNs = settings.timeout().toNanos();
    }

    /** Handles waiting packets, at most 1,024, and returns how many. */
    public int receive(long nowNs) {
        start(nowNs);
        int count = 0;
        // The sender is not checked. A server may answer from another of its addresses, and the keys identify it.
        while (count < PACKETS_PER_POLL && reader.next(nowNs) != null) {
            count++;
            if (closed) {
                // Still read, because a conditioned link sends the close only while it is polled.
                continue;
            }
            if (session != null && reader.isSealed()) {
                receiveSealed(session, nowNs);
            } else if (!receiveHandshake(nowNs)) {
                counters.rejectedPackets++;
            }
        }
        return count;
    }

    /** Repeats the handshake, sends keep-alives and notices timeouts. */
    public void maintain(long nowNs) {
        start(nowNs);
        if (session != null) {
            session.finishClosing(nowNs);
        }
        if (closed) {
            return;
        }
        if (!transport.isOpen()) {
            close(DisconnectReason.UNREACHABLE, "the transport is closed", nowNs);
        } else if (session != null && session.isSilent(timeoutNs, nowNs)) {
            // No close is sent: it would free the slot that the ticket may still recover.
            session.end(new CloseReason(DisconnectReason.TIMEOUT, ""), nowNs);
        } else if (session != null) {
            // The server opens its side at our first sealed packet, so repeat that quickly until it answers.
            boolean confirmed = session.counters().packetsReceived > 0;
            session.keepAlive(confirmed ? Session.KEEP_ALIVE_NS : ClientHandshake.MEAN_RETRY_NS, nowNs);
        } else if (nowNs - startedNs >= connectTimeoutNs) {
            String stage = handshake.wasChallenged() ? "the handshake did not finish" : "no answer";
            close(DisconnectReason.UNREACHABLE, stage + " in " + connectTimeoutNs / 1_000_000 + " ms", nowNs);
        } else {
            handshake.retryIfDue(nowNs);
        }
    }

    /** Leaves with {@link DisconnectReason#LEFT}, which frees the slot, or stops connecting. */
    public void close(long nowNs) {
        close(DisconnectReason.LEFT, "", nowNs);
    }

    /** The session, also after it has closed; null until it has opened. */
    public @Nullable Session session() {
        return session;
    }

    public boolean isClosed() {
        return closed;
    }

    public TrafficCounters counters() {
        return counters;
    }

    private void start(long nowNs) {
        if (!started && !closed) {
            started = true;
            startedNs = nowNs;
            handshake.send(nowNs);
        }
    }

    private boolean receiveHandshake(long nowNs) {
        ByteBuffer body = reader.handshake();
        if (body == null || body.getLong() != handshake.nonce) {
            return false;
        }
        if (session != null) {
            counters.duplicatePackets++;
            return true;
        }
        return switch (reader.type()) {
            case PacketFormat.CHALLENGE -> handshake.challenged(body, nowNs);
            case PacketFormat.ACCEPT -> open(handshake.accepted(body, nowNs), nowNs);
            case PacketFormat.REFUSAL -> {
                ended(CloseReason.decode(PacketFormat.take(body, body.remaining())));
                yield true;
            }
            default -> false;
        };
    }

    private boolean open(ClientHandshake.@Nullable Grant grant, long nowNs) {
        if (grant == null) {
            return false;
        }
        Session opened = new Session(grant.identity(), 0, grant.channel(), writer, (unused, why, atNs) -> ended(why));
        session = opened;
        writer.sendKeepAlive(grant.channel(), nowNs);
        listener.opened(opened);
        return true;
    }

    private void receiveSealed(Session session, long nowNs) {
        if (!reader.open(session.channel, nowNs)) {
            return;
        }
        byte type = reader.type();
        if (type == PacketFormat.DATA) {
            listener.received(session, reader.array(), reader.bodyOffset(), reader.bodyBytes(), nowNs);
        } else if (PacketFormat.isClose(type)) {
            session.closeReceived(reader, nowNs);
        } else if (type == PacketFormat.PATH_CHALLENGE && reader.bodyBytes() == Integer.BYTES) {
            writer.sendPathResponse(session.channel, reader.bodyAsInt(), nowNs);
        } else if (type != PacketFormat.KEEP_ALIVE) {
            session.close(DisconnectReason.PROTOCOL_VIOLATION, "a malformed path challenge", nowNs);
        }
    }

    private void close(DisconnectReason reason, String detail, long nowNs) {
        if (session != null) {
            session.close(reason, detail, nowNs);
        } else if (!closed) {
            ended(new CloseReason(reason, detail));
        }
    }

    private void ended(CloseReason why) {
        closed = true;
        listener.closed(why.reason(), why.detail());
    }
}
