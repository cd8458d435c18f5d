package dev.sidestep.web.server.internal.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a QUIC client prove its address before anything is stored for it. A token has three parts: when it was made, a secret
 * hash, and the client's first connection id, which QUIC needs back. The hash covers the other two and the address. Used on the sockets' thread.
 */
final class RetryTokens implements QuicTokenHandler {
    static final long LIFETIME_NS = 10_000_000_000L;

    private static final int INVALID = -1;
    private static final int CODE_BYTES = 16;
    private static final int ID_OFFSET = Long.BYTES + CODE_BYTES;

    private final LongSupplier clockNs;
    private final long startNs;
    private final Predicate<InetSocketAddress> hasRoomFor;
    private final Mac mac;

    RetryTokens(LongSupplier clockNs, Predicate<InetSocketAddress> hasRoomFor) {
        this.clockNs = clockNs;
        this.startNs = clockNs.getAsLong();
        this.hasRoomFor = hasRoomFor;
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(KeyGenerator.getInstance("HmacSHA256").generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has HmacSHA256", e);
        }
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
        long madeNs = clockNs.getAsLong() - startNs;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeLong(madeNs).writeBytes(code(madeNs, address, id)).writeBytes(id);
        return true;
    }

    /** A good token is refused too while its host has too many handshakes, since this is the last step that stores nothing. */
    @Override
    public int validateToken(ByteBuf token, InetSocketAddress address) {
        int start = token.readerIndex();
        if (token.readableBytes() < ID_OFFSET || token.readableBytes() > maxTokenLength()) {
            return INVALID;
        }
        long madeNs = token.getLong(start);
        byte[] code = ByteBufUtil.getBytes(token, start + Long.BYTES, CODE_BYTES);
        byte[] id = ByteBufUtil.getBytes(token, start + ID_OFFSET, token.readableBytes() - ID_OFFSET);
        boolean isGood = MessageDigest.isEqual(code, code(madeNs, address, id))
                && clockNs.getAsLong() - startNs - madeNs < LIFETIME_NS;
        return isGood && hasRoomFor.test(address) ? ID_OFFSET : INVALID;
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + Quic.MAX_CONN_ID_LEN;
    }

    private byte[] code(long madeNs, InetSocketAddress address, byte[] connectionId) {
        byte[] host = address.getAddress().getAddress();
        mac.update(ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES)
                .putLong(madeNs)
                .putInt(address.getPort())
                .putInt(host.length)
                .flip());
        mac.update(host);
        return Arrays.copyOf(mac.doFinal(connectionId), CODE_BYTES);
    }
}
