package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.crypto.Hmac;
import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.internal.session.ClientIdentity;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.SessionTable;
import dev.sidestep.netcode.internal.session.packet.Channel;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.session.packet.PacketReader;
import dev.sidestep.netcode.internal.session.packet.PacketWriter;
import dev.sidestep.netcode.internal.session.packet.TrafficCounters;
import dev.sidestep.netcode.internal.transport.LocalPeer;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Answers hellos and requests. It checks the cheapest things first, stores nothing for a peer that has not echoed a
 * cookie, and never sends more bytes than it was sent.
 */
public final class ServerHandshake {
    static final int REPLIES_PER_SECOND = 20_000;
    private static final int REPLY_BURST = 2048;
    private static final int HOST_REPLIES_PER_SECOND = 16;
    private static final int HOST_EXCHANGES_PER_SECOND = 2;
    private static final int MIN_NOISE_BYTES = NoiseHandshake.KEY_BYTES + PacketFormat.REQUEST_PADDING_BYTES;
    private static final int MIN_REQUEST_BODY_BYTES = PacketFormat.COOKIE_BYTES + 1 + Short.BYTES + MIN_NOISE_BYTES;

    public static final CloseReason TICKET_EXPIRED = new CloseReason(DisconnectReason.EXPIRED_TICKET, "");

    private final Transport transport;
    private final PacketReader reader;
    private final PacketWriter writer;
    private final TrafficCounters counters;
    private final SessionTable sessions;
    private final RouteTable routes;
    private final byte @Nullable [] serverKey;
    private final Cookies cookies;
    private final FairRateLimit replies;
    private final FairRateLimit exchanges;
    private long exchangeCount;
    private long lastClientId;

    /** Counts down, to stay clear of the ids in tokens. */
    private long lastLocalId;

    /** A request whose sender has proved its address. */
    @SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
    private record Request(SocketAddress peer, long nonce, long cookie, byte mode, byte[] credential, byte[] noise) {}

    public ServerHandshake(
            Transport transport,
            @Nullable ServerKey key,
            int exchangesPerSecond,
            PacketReader reader,
            PacketWriter writer,
            TrafficCounters counters,
            SessionTable sessions,
            RouteTable routes) {
        this.transport = transport;
        this.reader = reader;
        this.writer = writer;
        this.counters = counters;
        this.sessions = sessions;
        this.routes = routes;
        serverKey = key == null ? null : key.toBytes();
        cookies = new Cookies(transport, Entropy.bytes(transport, Hmac.BYTES));
        replies = new FairRateLimit(
                REPLIES_PER_SECOND, REPLY_BURST, HOST_REPLIES_PER_SECOND, Entropy.nextLong(transport));
        exchanges = new FairRateLimit(
                exchangesPerSecond,
                Math.max(2, exchangesPerSecond / 16),
                HOST_EXCHANGES_PER_SECOND,
                Entropy.nextLong(transport));
    }

    /** Handles the reader's current packet. Returns false if it is malformed. */
    public boolean receive(SocketAddress peer, long nowNs) {
        ByteBuffer packet = reader.handshake();
        if (packet == null) {
            return false;
        }
        long nonce = packet.getLong();
        return switch (reader.type()) {
            case PacketFormat.HELLO -> hello(peer, nonce, packet, nowNs);
            case PacketFormat.REQUEST -> request(peer, nonce, packet, nowNs);
            default -> false;
        };
    }

    private boolean hello(SocketAddress peer, long nonce, ByteBuffer body, long nowNs) {
        if (reader.lengthBytes() < PacketFormat.HELLO_BYTES || body.getInt() != PacketFormat.MAGIC) {
            return false;
        }
        if (Short.toUnsignedInt(body.getShort()) == PacketFormat.VERSION) {
            challenge(peer, nonce, nowNs);
        } else if (allows(replies, peer, nowNs)) {
            String detail = "the server speaks version " + PacketFormat.VERSION;
            refuse(peer, nonce, new CloseReason(DisconnectReason.PROTOCOL_VERSION, detail), nowNs);
        }
        return true;
    }

    private boolean request(SocketAddress peer, long nonce, ByteBuffer body, long nowNs) {
        if (body.remaining() < MIN_REQUEST_BODY_BYTES) {
            return false;
        }
        int cookieOffset = body.position();
        byte mode = body.position(cookieOffset + PacketFormat.COOKIE_BYTES).get();
        int credentialBytes = Short.toUnsignedInt(body.getShort());
        int noiseBytes = MIN_NOISE_BYTES + (mode == PacketFormat.MODE_OPEN ? 0 : NoiseHandshake.TAG_BYTES);
        boolean credentialFitsMode = switch (mode) {
            case PacketFormat.MODE_OPEN -> credentialBytes == 0;
            case PacketFormat.MODE_TOKEN -> true;
            case PacketFormat.MODE_TICKET -> credentialBytes == Long.BYTES;
            default -> false;
        };
        if (!credentialFitsMode || body.remaining() != credentialBytes + noiseBytes) {
            return false;
        }
        if (!cookies.isValid(peer, nonce, nowNs, reader.array(), cookieOffset)) {
            // An honest client's cookie may have aged, or its address changed.
            challenge(peer, nonce, nowNs);
            return false;
        }
        int noiseOffset = body.position() + credentialBytes;
        long cookie = body.getLong(cookieOffset);
        RouteTable.Offer offer = routes.latestOfferFor(cookie);
        if (offer != null
                && Arrays.equals(offer.request, 0, offer.request.length, reader.array(), noiseOffset, body.limit())) {
            counters.duplicatePackets++;
            if (offer.route.isOffered() && allows(replies, peer, nowNs)) {
                accept(peer, nonce, offer, nowNs);
            }
        } else if (allows(exchanges, peer, nowNs)) {
            Request request = new Request(
                    peer,
                    nonce,
                    cookie,
                    mode,
                    PacketFormat.take(body, credentialBytes),
                    PacketFormat.take(body, noiseBytes));
            CloseReason refusal =
                    mode == PacketFormat.MODE_TICKET ? admitReconnect(request, nowNs) : admit(request, nowNs);
            if (refusal != null) {
                refuse(peer, nonce, refusal, nowNs);
            }
        }
        return true;
    }

    private @Nullable CloseReason admit(Request request, long nowNs) {
        boolean isLocal = request.peer instanceof LocalPeer;
        byte[] key = isLocal && request.mode == PacketFormat.MODE_OPEN ? null : serverKey;
        if ((request.mode == PacketFormat.MODE_TOKEN) != (key != null)) {
            String detail = key == null ? "this server takes no tokens" : "this server needs a token";
            return new CloseReason(DisconnectReason.BAD_TOKEN, detail);
        }
        TokenClaims token = key == null ? null : TokenClaims.open(key, request.credential);
        if (key != null && token == null) {
            return new CloseReason(DisconnectReason.BAD_TOKEN, "it was not made with this server's key");
        }
        CloseReason refusal = sessions.refusal(token);
        if (refusal != null) {
            return refusal;
        }
        byte[] ticket = Entropy.bytes(transport, PacketFormat.TICKET_BYTES);
        ClientIdentity identity = token == null
                ? new ClientIdentity(isLocal ? --lastLocalId : ++lastClientId, new byte[0], ticket)
                : new ClientIdentity(token.clientId, token.userData, ticket);
        return exchangeKeys(
                request, new PendingClient(identity, token, false), token == null ? null : token.psk, nowNs);
    }

    private @Nullable CloseReason admitReconnect(Request request, long nowNs) {
        Session session =
                sessions.withTicketId(ByteBuffer.wrap(request.credential).getLong());
        if (session == null) {
            return TICKET_EXPIRED;
        }
        return exchangeKeys(
                request, new PendingClient(session.identity, null, true), session.identity.ticketKey(), nowNs);
    }

    private @Nullable CloseReason exchangeKeys(
            Request request, PendingClient client, byte @Nullable [] psk, long nowNs) {
        byte[] privateKey = Entropy.bytes(transport, NoiseHandshake.KEY_BYTES);
        NoiseHandshake noise =
                new NoiseHandshake(PacketFormat.prologue(request.mode, request.credential), psk, privateKey);
        if (noise.readRequest(request.noise) == null) {
            return new CloseReason(DisconnectReason.BAD_TOKEN, "the client does not hold its secret");
        }
        int routeId = unusedRouteId();
        ByteBuffer grant = ByteBuffer.allocate(PacketFormat.GRANT_BYTES);
        grant.putInt(routeId).putLong(client.identity().clientId).put(client.identity().ticket);
        byte[] response = noise.writeResponse(grant.array());
        if (response == null) {
            return new CloseReason(DisconnectReason.PROTOCOL_VIOLATION, "the client's public key is weak");
        }
        byte[][] secrets = noise.split();
        Channel channel = new Channel(routeId, request.peer, secrets[1], secrets[0], nowNs);
        Route route = new Route(channel, client, ++exchangeCount, nowNs);
        RouteTable.Offer offer = new RouteTable.Offer(route, request.cookie, request.noise, response, nowNs);
        routes.add(offer);
        accept(request.peer, request.nonce, offer, nowNs);
        return null;
    }

    private int unusedRouteId() {
        int id = (int) Entropy.nextLong(transport);
        while (routes.find(id) != null) {
            id++;
        }
        return id;
    }

    private void challenge(SocketAddress peer, long nonce, long nowNs) {
        if (allows(replies, peer, nowNs)) {
            cookies.write(peer, nonce, nowNs, writer.beginHandshake(PacketFormat.CHALLENGE, nonce));
            writer.sendHandshake(peer, nowNs);
        }
    }

    private void accept(SocketAddress peer, long nonce, RouteTable.Offer offer, long nowNs) {
        writer.beginHandshake(PacketFormat.ACCEPT, nonce).put(offer.response);
        writer.sendHandshake(peer, nowNs);
    }

    private void refuse(SocketAddress peer, long nonce, CloseReason why, long nowNs) {
        writer.beginHandshake(PacketFormat.REFUSAL, nonce)
                .put(why.encode(reader.lengthBytes() - PacketFormat.HANDSHAKE_OVERHEAD_BYTES));
        writer.sendHandshake(peer, nowNs);
    }

    private boolean allows(FairRateLimit limit, SocketAddress peer, long nowNs) {
        boolean allowed = peer instanceof LocalPeer || limit.tryTake(transport.hostOf(peer), nowNs);
        if (!allowed) {
            counters.throttledPackets++;
        }
        return allowed;
    }
}
