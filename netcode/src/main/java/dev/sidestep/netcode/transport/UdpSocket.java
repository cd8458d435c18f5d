package dev.sidestep.netcode.transport;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import org.jspecify.annotations.Nullable;

/**
 * One bound, non-blocking socket.
 *
 * @param server where a client's socket leads, and null on a server's
 */
record UdpSocket(
        DatagramChannel channel,
        InetSocketAddress localAddress,
        @Nullable InetSocketAddress server) {

    /** The socket stays unconnected, so that a client's outlives a change of this machine's address. */
    static UdpSocket open(InetSocketAddress local, @Nullable InetSocketAddress server, int bufferBytes)
            throws IOException {
        boolean ipv6 = local.getAddress() instanceof Inet6Address;
        DatagramChannel channel =
                DatagramChannel.open(ipv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        try {
            channel.configureBlocking(false);
            SocketBuffers.grow(channel, bufferBytes);
            return new UdpSocket(
                    channel, (InetSocketAddress) channel.bind(local).getLocalAddress(), server);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    boolean send(SocketAddress peer, ByteBuffer packet) {
        try {
            int lengthBytes = packet.remaining();
            return channel.send(packet, peer) == lengthBytes;
        } catch (IOException | UnsupportedAddressTypeException e) {
            // A forged sender, such as port 0 or a broadcast address, must not take the socket down.
            return false;
        }
    }

    boolean sendToServer(ByteBuffer packet) {
        return server != null && send(server, packet);
    }

    @Nullable
    SocketAddress receive(ByteBuffer into) {
        try {
            return channel.isOpen() ? channel.receive(into) : null;
        } catch (IOException e) {
            // Some systems report an earlier packet's ICMP error here. A lasting failure shows as a timeout.
            return null;
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new TransportException("cannot close " + format(localAddress) + ": " + e.getMessage(), e);
        }
    }

    static String format(InetSocketAddress socket) {
        String host = socket.getAddress().getHostAddress();
        return (socket.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + socket.getPort();
    }
}
