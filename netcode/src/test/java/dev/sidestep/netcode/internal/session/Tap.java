package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.session.packet.PacketFormat;
import dev.sidestep.netcode.transport.Transport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Records what an endpoint sends, and lets a test change it or, by returning null, drop it. */
public final class Tap implements Transport {
    final List<byte[]> sent = new ArrayList<>();
    UnaryOperator<byte[]> edit = packet -> packet;
    Consumer<byte[]> entropy;
    private final Transport link;

    public Tap(Transport link) {
        this.link = link;
        entropy = link::fillEntropy;
    }

    /** Makes every hello claim this protocol version. */
    public static Tap speakingVersion(int version, Transport link) {
        Tap tap = new Tap(link);
        tap.edit = hello -> Rig.withChecksum(
                ByteBuffer.wrap(hello).putShort(13, (short) version).array());
        return tap;
    }

    byte[] first(byte type) {
        return sent.stream().filter(packet -> packet[0] == type).findFirst().orElseThrow();
    }

    public byte[] last() {
        return sent.get(sent.size() - 1);
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        sent.add(PacketFormat.take(packet, packet.remaining()));
        byte[] edited = edit.apply(last().clone());
        return edited == null || link.send(peer, ByteBuffer.wrap(edited), nowNs);
    }

    @Override
    public SocketAddress receive(ByteBuffer into, long nowNs) {
        return link.receive(into, nowNs);
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return link.serverPeer();
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        link.writePeer(peer, into);
    }

    @Override
    public long hostOf(SocketAddress peer) {
        return link.hostOf(peer);
    }

    @Override
    public void fillEntropy(byte[] into) {
        entropy.accept(into);
    }

    @Override
    public SocketAddress nextClosedPeer(long nowNs) {
        return link.nextClosedPeer(nowNs);
    }

    @Override
    public boolean isOpen() {
        return link.isOpen();
    }

    @Override
    public void close() {
        link.close();
    }
}
