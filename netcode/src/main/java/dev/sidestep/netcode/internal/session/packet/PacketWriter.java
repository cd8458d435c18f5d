package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Builds, seals and sends packets. It holds only scratch space: a connection's state is in its channel. */
public final class PacketWriter {
    /** A close is not acknowledged. At 25% loss, one in a thousand loses all of these copies. */
    private static final int CLOSE_COPIES = 5;

    private final ByteBuffer packet = ByteBuffer.allocate(Transport.MAX_PACKET_BYTES);
    private final PacketCipher cipher = new PacketCipher(Transport.MAX_PACKET_BYTES);
    private final CRC32C checksum = new CRC32C();
    private final Transport transport;
    private final TrafficCounters counters;
    private final int headerBytes;

    public PacketWriter(Transport transport, TrafficCounters counters, int headerBytes) {
        this.transport = transport;
        this.counters = counters;
        this.headerBytes = headerBytes;
    }

    /** Returns the buffer to which the caller adds the body before {@link #sendHandshake}. */
    public ByteBuffer beginHandshake(byte type, long nonce) {
        return packet.clear().put(type).putLong(nonce);
    }

    public void sendHandshake(SocketAddress peer, long nowNs) {
        checksum.reset();
        checksum.update(packet.array(), 0, packet.position());
        transmit(peer, packet.putInt((int) checksum.getValue()).position(), nowNs);
    }

    public boolean sendData(Channel channel, byte[] payload, int lengthBytes, long nowNs) {
        System.arraycopy(payload, 0, packet.array(), headerBytes, lengthBytes);
        return sendSealed(channel, PacketFormat.DATA, lengthBytes, nowNs);
    }

    public void sendKeepAlive(Channel channel, long nowNs) {
        sendSealed(channel, PacketFormat.KEEP_ALIVE, 0, nowNs);
    }

    public void sendPathChallenge(Channel channel, SocketAddress candidate, int challenge, long nowNs) {
        packet.clear().putInt(headerBytes, challenge);
        transmit(channel, candidate, seal(channel, PacketFormat.PATH_CHALLENGE, Integer.BYTES), nowNs);
    }

    public void sendPathResponse(Channel channel, int challenge, long nowNs) {
        packet.clear().putInt(headerBytes, challenge);
        sendSealed(channel, PacketFormat.PATH_RESPONSE, Integer.BYTES, nowNs);
    }

    public void sendClose(Channel channel, byte type, CloseReason why, long nowNs) {
        for (int i = 0; i < CLOSE_COPIES; i++) {
            sendCloseOnce(channel, type, why, Integer.MAX_VALUE, nowNs);
        }
    }

    public void sendCloseOnce(Channel channel, byte type, CloseReason why, int maxBodyBytes, long nowNs) {
        byte[] body = why.encode(maxBodyBytes);
        packet.clear().put(headerBytes, body);
        sendSealed(channel, type, body.length, nowNs);
    }

    private boolean sendSealed(Channel channel, byte type, int bodyBytes, long nowNs) {
        channel.lastSentNs = nowNs;
        return transmit(channel, channel.peer, seal(channel, type, bodyBytes), nowNs);
    }

    private int seal(Channel channel, byte type, int bodyBytes) {
        long number = channel.nextNumber++;
        packet.clear()
                .putInt((type << PacketFormat.NUMBER_BITS) | ((int) number & ((1 << PacketFormat.NUMBER_BITS) - 1)));
        if (headerBytes == PacketFormat.CLIENT_HEADER_BYTES) {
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
