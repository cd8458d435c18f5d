package dev.sidestep.web.server;

import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.TransportException;
import dev.sidestep.web.server.internal.Listeners;
import dev.sidestep.web.server.internal.Settings;
import dev.sidestep.web.server.internal.http.Site;
import dev.sidestep.web.server.internal.link.Origins;
import dev.sidestep.web.server.internal.link.Switchboard;
import dev.sidestep.web.server.internal.tls.PemCertificates;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A server's transport for browsers. On one port number it takes WebSockets over TCP and WebTransport over UDP, and
 * serves the game's page. To take native clients too, combine it with their transport:
 *
 * <pre>{@code
 * WebServer web = WebServer.builder("127.0.0.1", 8080).files(Path.of("site")).build();
 * Server server = Server.builder(CombinedTransport.of(UdpTransport.listen("127.0.0.1", 7777), web)).build();
 * }</pre>
 *
 * <p>It runs two daemon threads, one for the sockets and one for files and certificates. The thread that polls it only
 * copies packets to and from queues, and allocates nothing for them.
 */
public final class WebServer implements Transport {
    private final Listeners listeners;
    private final Switchboard links;

    WebServer(Settings settings) {
        listeners = Listeners.open(settings);
        links = listeners.links();
    }

    /**
     * Starts to describe a server. {@code 0.0.0.0} or {@code ::} takes all interfaces, and port 0 picks a number that is
     * free for both TCP and UDP.
     *
     * @throws IllegalArgumentException if the host is empty or the port is out of range
     */
    public static Builder builder(String host, int port) {
        return new Builder(host, port);
    }

    /** The address and port that it is bound to. */
    public InetSocketAddress localAddress() {
        return listeners.localAddress();
    }

    /** Where the page is, such as {@code http://127.0.0.1:8080/}. For all interfaces it names the loopback address. */
    public URI url() {
        return listeners.url();
    }

    /** False if WebTransport is turned off, or this platform lacks Netty's QUIC library. WebSocket works either way. */
    public boolean hasWebTransport() {
        return listeners.hasWebTransport();
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        return links.send(peer, packet, nowNs);
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        return links.receive(into, nowNs);
    }

    @Override
    public @Nullable SocketAddress nextClosedPeer(long nowNs) {
        return links.nextClosedPeer(nowNs);
    }

    @Override
    public void expectPeers(int count) {
        links.expectPeers(count);
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        links.writePeer(peer, into);
    }

    /** The browser's IP address and port. Behind a trusted proxy it is the address that the proxy saw, with port 0. */
    @Override
    public SocketAddress addressOf(SocketAddress peer) {
        return links.addressOf(peer);
    }

    @Override
    public boolean isOpen() {
        return listeners.isOpen();
    }

    /** Sends what waits, such as the server's goodbyes, and frees the ports. With players that takes a tenth of a second. */
    @Override
    public void close() {
        listeners.close();
    }

    /** The {@link #url}. */
    @Override
    public String toString() {
        return url().toString();
    }

    /** Describes a {@link WebServer}. A method throws {@link IllegalArgumentException} at once for a bad value. */
    public static final class Builder {
        private static final int MAX_PORT = 65_535;
        private static final int MAX_CONNECTIONS = 1 << 17;

        final Settings settings;

        private Builder(String host, int port) {
            if (host.isBlank()) {
                throw new IllegalArgumentException("the host name is empty");
            }
            settings = new Settings(host, inRange("port", port, 0, MAX_PORT));
        }

        /** Serves the files in this folder and below it, as they are at each request. By default it serves none. */
        public Builder files(Path folder) {
            settings.site = Site.inFolder(folder);
            return this;
        }

        /** Serves a folder of the class path instead, such as {@code com/example/site}. It must hold an {@code index.html}. */
        public Builder classPathFiles(String folder) {
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            settings.site = Site.onClassPath(loader != null ? loader : ClassLoader.getSystemClassLoader(), folder);
            return this;
        }

        /**
         * Lets pages of one more origin connect, such as {@code https://play.example.com}. The server's own pages need
         * no listing if they are reached over its TLS, or by an IP address, {@code localhost} or the name it is bound to.
         */
        public Builder allowOrigin(String origin) {
            settings.origins.add(Origins.parse(origin));
            return this;
        }

        /**
         * Serves {@code https}, {@code wss} and WebTransport with this certificate chain and unencrypted key. The files
         * are read again when they change. By default it serves {@code http} and {@code ws}, and WebTransport with a
         * certificate that it makes and renews, which pages know by its hash.
         */
        public Builder certificate(Path chainPem, Path keyPem) {
            settings.pemFiles =
                    new PemCertificates.Source(Objects.requireNonNull(chainPem), Objects.requireNonNull(keyPem));
            return this;
        }

        /**
         * Names a reverse proxy. A request from it counts against the last address in its {@code X-Forwarded-For}
         * header, so that players do not all share the proxy's limits.
         */
        public Builder trustProxy(InetAddress proxy) {
            settings.proxies.add(Objects.requireNonNull(proxy));
            return this;
        }

        /** The most game connections. By default twice the server's {@code maxClients}, and at least 256. */
        public Builder maxConnections(int count) {
            settings.maxConnections = inRange("maxConnections", count, 1, MAX_CONNECTIONS);
            return this;
        }

        /** The most game connections from one IPv4 address or IPv6 /64. By default 32. */
        public Builder maxConnectionsPerHost(int count) {
            settings.maxConnectionsPerHost = inRange("maxConnectionsPerHost", count, 1, MAX_CONNECTIONS);
            return this;
        }

        /** Whether to offer WebTransport, as by default. Turn it off where UDP cannot reach the server, so no page waits for it. */
        public Builder webTransport(boolean isOffered) {
            settings.offersWebTransport = isOffered;
            return this;
        }

        /**
         * Opens the ports.
         *
         * @throws TransportException if the host is unknown or not this machine, a port is busy, or the certificate's
         *     files cannot be used
         */
        public WebServer build() {
            return new WebServer(settings);
        }

        private static int inRange(String name, int value, int min, int max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ", not " + value);
            }
            return value;
        }
    }
}
