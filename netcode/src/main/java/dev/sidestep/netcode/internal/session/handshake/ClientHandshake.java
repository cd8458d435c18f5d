package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import dev.sidestep.netcode.internal.session.ClientIdentity;
import dev.sidestep.netcode.internal.session.packet.Channel;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.internal.session.packet.PacketWriter;
import dev.sidestep.netcode.internal.support.TokenBucket;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Repeats a hello until it is challenged, then a request until it is accepted. */
public final class ClientHandshake {
    public static final long MEAN_RETRY_NS = 100_000_000L;

    /** A bad server cannot make the client do more curve arithmetic than this. */
    private static final int ACCEPTS_PER_SECOND = 100;

    public final long nonce;
    private final PacketWriter writer;
    private final SocketAddress server;
    private final byte mode;
    private final byte[] credential;
    private final NoiseHandshake noise;
    private final byte[] request;
    private final SplittableRandom retryJitter;
    private final TokenBucket accepts = new TokenBucket(ACCEPTS_PER_SECOND, ACCEPTS_PER_SECOND / 10);
    private byte @Nullable [] cookie;
    private long retryAtNs;

    /** What an authentic accept gave this client. */
    public record Grant(ClientIdentity identity, Channel channel) {}

    public ClientHandshake(
            Transport transport,
            SocketAddress server,
            @Nullable ConnectToken token,
            @Nullable ReconnectTicket ticket,
            PacketWriter writer) {
        this.writer = writer;
        this.server = server;
        mode = ticket != null
                ? PacketFormat.MODE_TICKET
                : token != null ? PacketFormat.MODE_TOKEN : PacketFormat.MODE_OPEN;
        // Tickets and tokens are both a pre-shared key followed by a credential.
        byte[] secret = ticket != null ? ticket.toBytes() : token != null ? token.toBytes() : null;
        byte[] psk = secret == null ? null : Arrays.copyOf(secret, NoiseHandshake.KEY_BYTES);
        credential = secret == null ? new byte[0] : Arrays.copyOfRange(secret, NoiseHandshake.KEY_BYTES, secret.length);
        nonce = Entropy.nextLong(transport);
        retryJitter = new SplittableRandom(nonce);
        noise = new NoiseHandshake(
                PacketFormat.prologue(mode, credential), psk, Entropy.bytes(transport, NoiseHandshake.KEY_BYTES));
        request = noise.writeRequest(new byte[PacketFormat.REQUEST_PADDING_BYTES]);
    }

    public boolean wasChallenged() {
        return cookie != null;
    }

    public void retryIfDue(long nowNs) {
        if (nowNs - retryAtNs >= 0) {
            send(nowNs);
        }
    }

    public void send(long nowNs) {
        if (cookie == null) {
            ByteBuffer hello = writer.beginHandshake(PacketFormat.HELLO, nonce)
                    .putInt(PacketFormat.MAGIC)
                    .putShort((short) PacketFormat.VERSION);
            hello.put(new byte[PacketFormat.HELLO_BYTES - Integer.BYTES - hello.position()]);
        } else {
            ByteBuffer packet =
                    writer.beginHandshake(PacketFormat.REQUEST, nonce).put(cookie);
            packet.put(mode).putShort((short) credential.length).put(credential).put(request);
        }
        writer.sendHandshake(server, nowNs);
        // The jitter spreads out a crowd that started together, which would otherwise hit the rate limit in waves.
        retryAtNs = nowNs + retryJitter.nextLong(MEAN_RETRY_NS / 2, MEAN_RETRY_NS * 3 / 2);
    }

    /** Returns false if the challenge is malformed. Only the first is answered at once, so that the two sides cannot loop. */
    public boolean challenged(ByteBuffer body, long nowNs) {
        if (body.remaining() != PacketFormat.COOKIE_BYTES) {
            return false;
        }
        boolean first = cookie == null;
        cookie = PacketFormat.take(body, PacketFormat.COOKIE_BYTES);
        if (first) {
            send(nowNs);
        }
        return true;
    }

    /** Returns null unless the accept is authentic. */
    public @Nullable Grant accepted(ByteBuffer body, long nowNs) {
        int expectedBytes = NoiseHandshake.KEY_BYTES + PacketFormat.GRANT_BYTES + NoiseHandshake.TAG_BYTES;
        if (body.remaining() != expectedBytes || !accepts.allows(0, nowNs)) {
            return null;
        }
        accepts.take(1, nowNs);
        byte[] payload = noise.readResponse(PacketFormat.take(body, expectedBytes));
        if (payload == null) {
            return null;
        }
        ByteBuffer grant = ByteBuffer.wrap(payload);
        byte[][] secrets = noise.split();
        Channel channel = new Channel(grant.getInt(), server, secrets[0], secrets[1], nowNs);
        return new Grant(
                new ClientIdentity(grant.getLong(), new byte[0], PacketFormat.take(grant, PacketFormat.TICKET_BYTES)),
                channel);
    }
}
