package dev.sidestep.netcode.transport;

import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A non-blocking UDP socket, IPv4 or IPv6. Sending allocates nothing; receiving allocates only the address that the
 * JDK makes when the sender differs from the previous one.
 */
public final class UdpTransport implements Transport {
    private static final int MAX_PORT = 65_535;

    /** The server's first address. Packets sent to it still reach the server if another of its addresses answered. */
    private final @Nullable InetSocketAddress firstServerPeer;

    /**
     * A client has a socket for each of its server's addresses, until one is answered. The receiving socket identifies
     * that address. The packet's sender would not, because a server may answer from a different one.
     */
    private List<UdpSocket> sockets;

    private int addressesTried;

    private UdpTransport(List<UdpSocket> sockets) {
        this.sockets = List.copyOf(sockets);
        firstServerPeer = socket().server();
    }

    /**
     * Opens a server's socket. {@code 0.0.0.0} takes all IPv4 interfaces and {@code ::} those of both families; port
     * 0 picks a free port. Of a name's addresses, it takes the first that is this machine's.
     *
     * <p>On all interfaces, the system picks the address that an answer comes from. If that is not the one that the client
     * sent to, the client's router or firewall may drop the answer. So on a host with several addresses, name the one
     * that players use.
     *
     * @throws TransportException if the host is unknown or not this machine, or the port is busy
     */
    public static UdpTransport listen(String host, int port) {
        return listen(resolve(host, port, 0));
    }

    /** A busy port fails without trying the next address. Otherwise two servers could share one name and port. */
    static UdpTransport listen(List<InetSocketAddress> addresses) {
        InetSocketAddress local =
                addresses.stream().filter(UdpTransport::isLocal).findFirst().orElse(addresses.get(0));
        try {
            return new UdpTransport(List.of(UdpSocket.open(local, null, SocketBuffers.SERVER_BYTES)));
        } catch (IOException | UnsupportedOperationException e) {
            throw new TransportException("cannot listen on " + UdpSocket.format(local) + ": " + e.getMessage(), e);
        }
    }

    /**
     * Opens a client's socket on a free port. It sends nothing yet, but looking up a host name may block.
     *
     * <p>Every address of a name is tried: each packet goes to one address more than the last, until one answers. From
     * then on that one is used alone, and {@link #serverPeer} and {@link #localAddress} follow it.
     *
     * @throws TransportException if the host is unknown or no socket can be opened
     */
    public static UdpTransport connect(String host, int port) {
        return connect(resolve(host, port, 1));
    }

    /** Leaves out an address for which there can be no socket, as on a machine without IPv6. */
    static UdpTransport connect(List<InetSocketAddress> addresses) {
        List<UdpSocket> sockets = new ArrayList<>();
        List<TransportException> failures = new ArrayList<>();
        for (InetSocketAddress server : addresses) {
            try {
                sockets.add(UdpSocket.open(localAddressFor(server.getAddress()), server, SocketBuffers.CLIENT_BYTES));
            } catch (IOException | UnsupportedOperationException e) {
                failures.add(new TransportException(
                        "cannot open a socket to " + UdpSocket.format(server) + ": " + e.getMessage(), e));
            }
        }
        if (sockets.isEmpty()) {
            throw failures.get(0);
        }
        return new UdpTransport(sockets);
    }

    /** The address and port that this socket is bound to. */
    public InetSocketAddress localAddress() {
        return socket().localAddress();
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        QueuedPacket.checkSize(packet, MAX_PACKET_BYTES);
        if (!peer.equals(firstServerPeer)) {
            return socket().send(peer, packet);
        }
        addressesTried = Math.min(addressesTried + 1, sockets.size());
        int start = packet.position();
        boolean isSent = false;
        for (int i = 0; i < addressesTried; i++) {
            isSent |= sockets.get(i).sendToServer(packet.position(start));
        }
        return isSent;
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        if (sockets.size() == 1) {
            return socket().receive(into);
        }
        for (int i = 0; i < Math.max(1, addressesTried); i++) {
            SocketAddress sender = sockets.get(i).receive(into);
            if (sender != null) {
                keepOnly(sockets.get(i));
                return sender;
            }
        }
        return null;
    }

    /** Grows the socket's buffers to suit, and logs a warning that names the remedy if the system keeps them smaller. */
    @Override
    public void expectPeers(int count) {
        try {
            SocketBuffers.reserve(socket().channel(), count)
                    .ifPresent(warning ->
                            LoggerFactory.getLogger(UdpTransport.class).warn(warning));
        } catch (IOException e) {
            // The socket is closed or broken, which its connections will report.
            LoggerFactory.getLogger(UdpTransport.class).debug("Cannot size the buffers of {}", this, e);
        }
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.ofNullable(socket().server());
    }

    @Override
    public boolean isOpen() {
        return socket().channel().isOpen();
    }

    @Override
    public void close() {
        sockets.forEach(UdpSocket::close);
    }

    /** The local address as {@code 127.0.0.1:7777}, with an IPv6 address in square brackets. */
    @Override
    public String toString() {
        return UdpSocket.format(localAddress());
    }

    private UdpSocket socket() {
        return sockets.get(0);
    }

    private void keepOnly(UdpSocket answered) {
        sockets.stream().filter(socket -> !socket.equals(answered)).forEach(UdpSocket::close);
        sockets = List.of(answered);
    }

    /** Tests by binding, since some local addresses, such as 127.0.0.2, are listed by no interface. */
    private static boolean isLocal(InetSocketAddress address) {
        try {
            UdpSocket.open(new InetSocketAddress(address.getAddress(), 0), null, SocketBuffers.CLIENT_BYTES)
                    .close();
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }

    private static InetSocketAddress localAddressFor(InetAddress remote) {
        boolean ipv4 = remote instanceof Inet4Address;
        String local = remote.isLoopbackAddress() ? (ipv4 ? "127.0.0.1" : "::1") : (ipv4 ? "0.0.0.0" : "::");
        return resolve(local, 0, 0).get(0);
    }

    private static List<InetSocketAddress> resolve(String host, int port, int minPort) {
        if (port < minPort || port > MAX_PORT) {
            throw new IllegalArgumentException("port must be from " + minPort + " to " + MAX_PORT + ", not " + port);
        }
        if (host.isBlank()) {
            throw new IllegalArgumentException("the host name is empty");
        }
        try {
            return Arrays.stream(InetAddress.getAllByName(host))
                    .distinct()
                    .map(address -> new InetSocketAddress(address, port))
                    .toList();
        } catch (UnknownHostException e) {
            throw new TransportException("unknown host: " + host.replaceAll("\\p{Cntrl}", "?"), e);
        }
    }
}
