package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.crypto.Hmac;
import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;

/** Proof that a peer receives at its address, which the server checks without having stored anything. */
final class Cookies {
    /** A cookie holds for the period it was made in and the next. */
    private static final long PERIOD_NS = 10_000_000_000L;

    /** The 32 that {@link Transport#writePeer} promises, and room for the byte that each combined transport adds. */
    private static final int MAX_PEER_BYTES = 48;

    private final Hmac hmac = new Hmac();
    private final ByteBuffer input = ByteBuffer.allocate(2 * Long.BYTES + MAX_PEER_BYTES);
    private final Transport transport;
    private final Hmac.Key key;

    Cookies(Transport transport, byte[] secret) {
        this.transport = transport;
        this.key = new Hmac.Key(secret);
    }

    void write(SocketAddress peer, long nonce, long nowNs, ByteBuffer into) {
        into.put(code(peer, nonce, nowNs), 0, PacketFormat.COOKIE_BYTES);
    }

    boolean isValid(SocketAddress peer, long nonce, long nowNs, byte[] packet, int offset) {
        return Hmac.matches(code(peer, nonce, nowNs), packet, offset, PacketFormat.COOKIE_BYTES)
                || Hmac.matches(code(peer, nonce, nowNs - PERIOD_NS), packet, offset, PacketFormat.COOKIE_BYTES);
    }

    private byte[] code(SocketAddress peer, long nonce, long nowNs) {
        transport.writePeer(
                peer, input.clear().putLong(Math.floorDiv(nowNs, PERIOD_NS)).putLong(nonce));
        return hmac.begin(key).update(input.array(), 0, input.position()).finish(key);
    }
}
