package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * Frames, seals and sends packets. All scratch space is here and all of a connection's state is in its channel, so
 * threads that each have a writer can seal for different sessions.
 */
final class PacketWriter {
    /** A close is not acknowledged. At 25% loss, one in a thousand loses all of these copies. */
    private static final int CLOSE_COPIES = 5;

    private final ByteBuffer packet = ByteBuffer.allocate(Transport.MAX_PACKET_BYTES);
    private final PacketCipher cipher = new PacketCipher(Transport.MAX_PACKET_BYTES);
    private final CRC32C checksum = new CRC32C();
    private final Transport transport;
    private final TrafficCounters counters;
    private final int headerBytes;

    PacketWriter(Transport transport, TrafficCounters counters, int headerBytes) {
        this.transport = transport;
        this.counters = counters;
        this.headerBytes = headerBytes;
    }

    /** Returns the buffer to which the caller adds the body before {@link #sendHandshake}. */
    ByteBuffer beginHandshake(byte type, long nonce) {
        return packet.clear().put(type).putLong(nonce);
    }

    void sendHandshake(SocketAddress peer, long nowNs) {
        checksum.reset();
        checksum.update(packet.array(), 0, packet.position());
        transmit(peer, packet.putInt((int) checksum.getValue()).position(), nowNs);
    }

    boolean sendData(Channel channel, byte[] payload, int lengthBytes, long nowNs) {
        System.arraycopy(payload, 0, packet.array(), headerBytes, lengthBytes);
        return sendSealed(channel, Wire.DATA, lengthBytes, nowNs);
    }

    void sendKeepAlive(Channel channel, long nowNs) {
        sendSealed(channel, Wire.KEEP_ALIVE, 0, nowNs);
    }

    void sendPathChallenge(Channel channel, SocketAddress candidate, int challenge, long nowNs) {
        packet.clear().putInt(headerBytes, challenge);
        transmit(channel, candidate, seal(channel, Wire.PATH_CHALLENGE, Integer.BYTES), nowNs);
    }

    void sendPathResponse(Channel channel, int challenge, long nowNs) {
        packet.clear().putInt(headerBytes, challenge);
        sendSealed(channel, Wire.PATH_RESPONSE, Integer.BYTES, nowNs);
    }

    void sendClose(Channel channel, byte type, CloseReason closeReason, long nowNs) {
        for (int i = 0; i < CLOSE_COPIES; i++) {
            sendCloseOnce(channel, type, closeReason, Session.MAX_PAYLOAD_BYTES, nowNs);
        }
    }

    void sendCloseOnce(Channel channel, byte type, CloseReason closeReason, int maxBodyBytes, long nowNs) {
        byte[] body = closeReason.encode(maxBodyBytes);
        packet.clear().put(headerBytes, body);
        sendSealed(channel, type, body.length, nowNs);
    }

    private boolean sendSealed(Channel channel, byte type, int bodyBytes, long nowNs) {
        channel.lastSentNs = nowNs;
        return transmit(channel, channel.peer, seal(channel, type, bodyBytes), nowNs);
    }

    private int seal(Channel channel, byte type, int bodyBytes) {
        long number = channel.nextNumber++;
        packet.clear().putInt((type << Wire.NUMBER_BITS) | ((int) number & ((1 << Wire.NUMBER_BITS) - 1)));
        if (headerBytes == Wire.CLIENT_HEADER_BYTES) {
            packet.putInt(channel.route);
        }
        cipher.seal(channel.sendKeys, number, packet.array(), headerBytes, headerBytes + bodyBytes);
        return headerBytes + bodyBytes + PacketCipher.TAG_BYTES;
    }

    private boolean transmit(Channel channel, SocketAddress peer, int lengthBytes, long nowNs) {
        boolean taken = transmit(peer, lengthBytes, nowNs);
        channel.counters.countSend(lengthBytes, taken);
        return taken;
    }

    private boolean transmit(SocketAddress peer, int lengthBytes, long nowNs) {
        boolean taken = transport.send(peer, packet.clear().limit(lengthBytes), nowNs);
        counters.countSend(lengthBytes, taken);
        return taken;
    }
}
