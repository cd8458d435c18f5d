package dev.sidestep.netcode.internal.session.packet;

import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Takes packets from a transport one at a time, and checks and decrypts the current one in place. */
public final class PacketReader {
    /** One spare byte shows that a packet was too long. */
    private final ByteBuffer packet = ByteBuffer.allocate(Transport.MAX_PACKET_BYTES + 1);

    private final PacketCipher cipher = new PacketCipher(Transport.MAX_PACKET_BYTES);
    private final CRC32C checksum = new CRC32C();
    private final ReceiveBatch batch;
    private final TrafficCounters counters;
    private final int headerBytes;

    private int lengthBytes;

    public PacketReader(Transport transport, TrafficCounters counters, int headerBytes, int batchPackets) {
        batch = new ReceiveBatch(transport, batchPackets, packet.array().length);
        this.counters = counters;
        this.headerBytes = headerBytes;
    }

    /** Moves to the next packet and returns its sender; null if none waits. */
    public @Nullable SocketAddress next(long nowNs) {
        packet.clear();
        SocketAddress peer = batch.receive(packet, nowNs);
        if (peer != null) {
            lengthBytes = packet.position();
            counters.countReceive(lengthBytes);
        }
        return peer;
    }

    public byte[] array() {
        return packet.array();
    }

    public int lengthBytes() {
        return lengthBytes;
    }

    public byte type() {
        return packet.get(0);
    }

    /** Whether this has the type and a possible length of a sealed packet. */
    public boolean isSealed() {
        return bodyBytes() >= 0 && lengthBytes <= Transport.MAX_PACKET_BYTES && PacketFormat.isSealed(type());
    }

    /** An intact handshake packet from its nonce up to its checksum; otherwise null. */
    public @Nullable ByteBuffer handshake() {
        if (lengthBytes < PacketFormat.HANDSHAKE_OVERHEAD_BYTES || lengthBytes > Transport.MAX_PACKET_BYTES) {
            return null;
        }
        int end = lengthBytes - Integer.BYTES;
        checksum.reset();
        checksum.update(packet.array(), 0, end);
        return packet.getInt(end) == (int) checksum.getValue()
                ? packet.limit(end).position(1)
                : null;
    }

    /** If the current packet starts a batch, how many more that has. Otherwise 0. */
    public int packetsAhead() {
        return batch.followingTheFirst();
    }

    /** What {@link #route} will give for one of those. */
    public int routeAhead(int index) {
        return batch.peekInt(index, PacketFormat.SERVER_HEADER_BYTES);
    }

    public int route() {
        return packet.getInt(PacketFormat.SERVER_HEADER_BYTES);
    }

    /** Decrypts a sealed packet if it is authentic and new. Otherwise counts it and returns false. */
    public boolean open(Channel channel, long nowNs) {
        int bodyEnd = headerBytes + bodyBytes();
        long number = channel.window.expand(packet.getInt(0));
        if (!cipher.isAuthentic(channel.receiveKeys, number, packet.array(), bodyEnd)) {
            counters.rejectedPackets++;
            channel.counters.rejectedPackets++;
            return false;
        }
        if (!channel.window.admit(number)) {
            counters.duplicatePackets++;
            channel.counters.duplicatePackets++;
            return false;
        }
        cipher.applyKeyStream(channel.receiveKeys, number, packet.array(), headerBytes, bodyEnd);
        channel.lastHeardNs = nowNs;
        channel.counters.countReceive(lengthBytes);
        channel.counters.noteSize(lengthBytes);
        counters.noteSize(lengthBytes);
        return true;
    }

    public int bodyBytes() {
        return lengthBytes - headerBytes - PacketCipher.TAG_BYTES;
    }

    public int bodyOffset() {
        return headerBytes;
    }

    public int bodyAsInt() {
        return packet.getInt(headerBytes);
    }

    public CloseReason bodyAsCloseReason() {
        return CloseReason.decode(Arrays.copyOfRange(packet.array(), headerBytes, headerBytes + bodyBytes()));
    }
}
