package dev.sidestep.netcode.transport;

import dev.sidestep.netcode.internal.wire.Packet;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking UDP socket, IPv4 or IPv6. Sending allocates nothing; receiving allocates only the address that the
 * JDK makes when the sender differs from the previous one.
 */
public final class UdpTransport implements Transport {
    private static final int SERVER_BUFFER_BYTES = 8 << 20;
    private static final int CLIENT_BUFFER_BYTES = 512 << 10;
    private static final int MIN_BUFFER_BYTES = 64 << 10;
    private static final int MAX_PORT = 65_535;

    private final DatagramChannel channel;
    private final InetSocketAddress localAddress;
    private final @Nullable InetSocketAddress server;

    private UdpTransport(DatagramChannel channel, @Nullable InetSocketAddress server) throws IOException {
        this.channel = channel;
        this.localAddress = (InetSocketAddress) channel.getLocalAddress();
        this.server = server;
    }

    /**
     * Opens a server's socket. {@code 0.0.0.0} takes all IPv4 interfaces and {@code ::} those of both families; port
     * 0 picks a free port.
     *
     * @throws TransportException if the host is unknown or not this machine, or the port is busy
     */
    public static UdpTransport listen(String host, int port) {
        InetSocketAddress local = resolve(host, port, 0);
        try {
            return open(local, null, SERVER_BUFFER_BYTES);
        } catch (IOException | UnsupportedOperationException e) {
            throw new TransportException("cannot listen on " + format(local) + ": " + e.getMessage(), e);
        }
    }

    /**
     * Opens a client's socket on a free port. It sends nothing yet, but looking up a host name may block.
     *
     * @throws TransportException if the host is unknown or no socket can be opened
     */
    public static UdpTransport connect(String host, int port) {
        InetSocketAddress server = resolve(host, port, 1);
        InetAddress remote = server.getAddress();
        boolean ipv4 = remote instanceof Inet4Address;
        // The socket stays unconnected, so that it outlives a change of this machine's address.
        String local = remote.isLoopbackAddress() ? (ipv4 ? "127.0.0.1" : "::1") : (ipv4 ? "0.0.0.0" : "::");
        try {
            return open(resolve(local, 0, 0), server, CLIENT_BUFFER_BYTES);
        } catch (IOException | UnsupportedOperationException e) {
            throw new TransportException("cannot open a socket to " + format(server) + ": " + e.getMessage(), e);
        }
    }

    /** The address and port that this socket is bound to. */
    public InetSocketAddress localAddress() {
        return localAddress;
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        Packet.checkSize(packet, MAX_PACKET_BYTES);
        try {
            int lengthBytes = packet.remaining();
            return channel.send(packet, peer) == lengthBytes;
        } catch (IOException | UnsupportedAddressTypeException e) {
            // A forged sender, such as port 0 or a broadcast address, must not take the socket down.
            return false;
        }
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        try {
            return channel.isOpen() ? channel.receive(into) : null;
        } catch (IOException e) {
            // Some systems report an earlier packet's ICMP error here. A lasting failure shows as a timeout.
            return null;
        }
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.ofNullable(server);
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new TransportException("cannot close " + this + ": " + e.getMessage(), e);
        }
    }

    /** The local address as {@code 127.0.0.1:7777}, with an IPv6 address in square brackets. */
    @Override
    public String toString() {
        return format(localAddress);
    }

    private static UdpTransport open(InetSocketAddress local, @Nullable InetSocketAddress server, int bufferBytes)
            throws IOException {
        boolean ipv6 = local.getAddress() instanceof Inet6Address;
        DatagramChannel channel =
                DatagramChannel.open(ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        try {
            channel.configureBlocking(false);
            growBuffers(channel, bufferBytes);
            return new UdpTransport(channel.bind(local), server);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Linux trims a request that is too large; the BSDs refuse it. */
    private static void growBuffers(DatagramChannel channel, int bytes) throws IOException {
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, bytes);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, bytes);
        } catch (IOException e) {
            if (bytes <= MIN_BUFFER_BYTES) {
                throw e;
            }
            growBuffers(channel, bytes / 2);
        }
    }

    private static InetSocketAddress resolve(String host, int port, int minPort) {
        if (port < minPort || port > MAX_PORT) {
            throw new IllegalArgumentException("port must be from " + minPort + " to " + MAX_PORT + ", not " + port);
        }
        if (host.isBlank()) {
            throw new IllegalArgumentException("the host name is empty");
        }
        try {
            return new InetSocketAddress(InetAddress.getAllByName(host)[0], port);
        } catch (UnknownHostException e) {
            throw new TransportException("unknown host: " + host.replaceAll("\\p{Cntrl}", "?"), e);
        }
    }

    private static String format(InetSocketAddress socket) {
        String host = socket.getAddress().getHostAddress();
        return (socket.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + socket.getPort();
    }
}
