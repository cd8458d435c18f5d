package dev.sidestep.web.client;

import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.web.client.internal.link.Dialer;
import dev.sidestep.web.client.internal.link.HttpDirectory;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A page's way to a server that has a {@code WebServer}. It tries WebTransport, and falls back to WebSocket if that fails or
 * has not opened in two seconds. A link that has worked and then breaks is opened again, and the client plays on if that is
 * done before it times out. It works only in a browser.
 */
public final class BrowserTransport implements Transport {
    /** What carries the packets. */
    public enum Protocol {
        /** Datagrams over QUIC, which behave as UDP's do. */
        WEB_TRANSPORT,

        /** Messages over TCP, where a lost packet holds up those behind it. */
        WEB_SOCKET
    }

    private final SocketAddress server = new ServerPeer();
    private final Dialer dialer;

    private static final class ServerPeer extends SocketAddress {
        private static final long serialVersionUID = 1;
    }

    private BrowserTransport(String serverUrl, boolean mayUseWebTransport, boolean mayUseWebSocket) {
        dialer = new Dialer(new HttpDirectory(serverUrl, mayUseWebTransport, mayUseWebSocket));
    }

    /** Starts connecting to the server that the page came from. */
    public static BrowserTransport connect() {
        return connect(".");
    }

    /**
     * Starts connecting to a server, such as {@code https://example.com:8443}. A relative URL counts from the page's. A server at
     * another origin must list the page's.
     *
     * @throws IllegalArgumentException if the URL is not of HTTP or HTTPS, or has a user, a query or a fragment
     */
    public static BrowserTransport connect(String serverUrl) {
        return new BrowserTransport(serverUrl, true, true);
    }

    /** As {@link #connect(String)}, but by one protocol alone. */
    public static BrowserTransport connect(String serverUrl, Protocol only) {
        return new BrowserTransport(serverUrl, only == Protocol.WEB_TRANSPORT, only == Protocol.WEB_SOCKET);
    }

    /** What the latest packet came by. Empty until one has. */
    public Optional<Protocol> protocol() {
        return Optional.ofNullable(dialer.lastWorking())
                .map(route -> route.isWebTransport() ? Protocol.WEB_TRANSPORT : Protocol.WEB_SOCKET);
    }

    /**
     * Why no link could be opened, as a phrase for the player such as "the server is full". The client then ends as
     * {@code UNREACHABLE}.
     */
    public Optional<String> failure() {
        return Optional.ofNullable(dialer.failure());
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        byte[] bytes = new byte[packet.remaining()];
        packet.get(bytes);
        return dialer.send(bytes);
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        byte[] packet = dialer.poll(nowNs);
        if (packet == null) {
            return null;
        }
        into.put(packet, 0, Math.min(packet.length, into.remaining()));
        return server;
    }

    @Override
    public Optional<SocketAddress> serverPeer() {
        return Optional.of(server);
    }

    @Override
    public boolean isOpen() {
        return dialer.isOpen();
    }

    @Override
    public void close() {
        dialer.close();
    }
}
