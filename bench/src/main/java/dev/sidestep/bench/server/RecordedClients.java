package dev.sidestep.bench.server;

import dev.sidestep.bench.server.Traffic.Packet;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's end of a link, on whose other ends recorded clients send. Their sending is kept off the stopwatch. */
final class RecordedClients extends RepeatableTransport {
    /** Few enough packets at a time for a socket's default buffer. */
    private static final int BATCH_PACKETS = 128;

    private final SocketAddress serverAddress;
    private final Stopwatch stopwatch;
    private final List<Transport> ends = new ArrayList<>();
    private final List<SocketAddress> addresses = new ArrayList<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(MAX_PACKET_BYTES);
    private final Runnable sendBatch = this::sendBatch;
    private List<Packet> due = List.of();
    private int sent;
    private int received;
    private long deliveredHash;

    private RecordedClients(Transport link, SocketAddress serverAddress, Stopwatch stopwatch) {
        super(link);
        this.serverAddress = serverAddress;
        this.stopwatch = stopwatch;
    }

    static RecordedClients inMemory(int clients, Stopwatch stopwatch) {
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport server = network.listen();
        RecordedClients recorded = new RecordedClients(server, server.address(), stopwatch);
        for (int i = 0; i < clients; i++) {
            MemoryTransport end = network.connect(server);
            recorded.add(end, end.address());
        }
        return recorded;
    }

    static RecordedClients onLoopback(int clients, Stopwatch stopwatch) {
        UdpTransport server = UdpTransport.listen("127.0.0.1", 0);
        RecordedClients recorded = new RecordedClients(server, server.localAddress(), stopwatch);
        for (int i = 0; i < clients; i++) {
            UdpTransport end =
                    UdpTransport.connect("127.0.0.1", server.localAddress().getPort());
            recorded.add(end, end.localAddress());
        }
        return recorded;
    }

    private void add(Transport end, SocketAddress address) {
        ends.add(end);
        addresses.add(address);
        addClient(address);
    }

    /** Empties the clients' ends, and lines up the packets of the next tick. */
    void beginTick(Traffic.Tick tick) {
        drainEnds();
        due = tick.received();
        sent = 0;
        received = 0;
    }

    private void drainEnds() {
        for (int client = 0; client < ends.size(); client++) {
            while (ends.get(client).receive(buffer.clear(), 0) != null) {
                deliveredHash += Packet.hash(client, buffer.flip());
            }
        }
    }

    /** The sum of the hashes of all that has reached the clients. */
    long deliveredHash() {
        drainEnds();
        return deliveredHash;
    }

    /** Makes a tick's calls to the link, and nothing else. */
    void callBare(Traffic.Tick tick) {
        while (receive(buffer.clear(), 0) != null) {}
        for (int i = 0; i < tick.sent().size(); i++) {
            Packet packet = tick.sent().get(i);
            send(addresses.get(packet.client), buffer.clear().limit(packet.bytes.length), 0);
        }
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        if (received == sent && sent < due.size()) {
            stopwatch.without(sendBatch);
        }
        SocketAddress peer = link.receive(into, nowNs);
        received += peer == null ? 0 : 1;
        return peer;
    }

    private void sendBatch() {
        for (int last = Math.min(due.size(), sent + BATCH_PACKETS); sent < last; sent++) {
            Packet packet = due.get(sent);
            ends.get(packet.client).send(serverAddress, ByteBuffer.wrap(packet.bytes), 0);
        }
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        return link.send(peer, packet, nowNs);
    }

    void closeClients() {
        ends.forEach(Transport::close);
    }
}
