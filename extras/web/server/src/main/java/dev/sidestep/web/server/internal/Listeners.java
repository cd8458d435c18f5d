package dev.sidestep.web.server.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.sidestep.netcode.transport.TransportException;
import dev.sidestep.web.server.internal.http.HttpPort;
import dev.sidestep.web.server.internal.link.Handshakes;
import dev.sidestep.web.server.internal.link.Origins;
import dev.sidestep.web.server.internal.link.Switchboard;
import dev.sidestep.web.server.internal.quic.QuicPort;
import dev.sidestep.web.server.internal.tls.Certificates;
import dev.sidestep.web.server.internal.tls.PemCertificates;
import dev.sidestep.web.server.internal.tls.SelfMadeCertificates;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A web server's two ports and two threads, from opening to closing. */
public final class Listeners {
    private static final int FREE_PORT_TRIES = 16;
    private static final int MAX_WAITING_CHORES = 4096;

    /** A browser discards the datagrams that its page has not read when the connection closes. */
    private static final long GOODBYE_MS = 100;

    private final EventLoopGroup sockets = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("sidestep-web", true), NioIoHandler.newFactory());

    /** Does what would delay the players' packets: reading files, TLS handshakes over TCP, and making certificates. */
    private final EventExecutor chores = new DefaultEventExecutor(
            null,
            new DefaultThreadFactory("sidestep-web-chores", true),
            MAX_WAITING_CHORES,
            RejectedExecutionHandlers.reject());

    private final EventLoop loop = sockets.next();
    private final Switchboard links;
    private final boolean isSecure;
    private @Nullable Channel tcp;
    private @Nullable Channel udp;
    private InetSocketAddress localAddress;

    private Listeners(Settings settings) {
        links = new Switchboard(loop, settings.maxConnections, settings.maxConnectionsPerHost, settings.idleTimeout);
        isSecure = settings.pemFiles != null;
        localAddress = new InetSocketAddress(0);
    }

    public static Listeners open(Settings settings) {
        Listeners listeners = new Listeners(settings);
        try {
            listeners.start(settings);
            return listeners;
        } catch (RuntimeException e) {
            listeners.close();
            throw e;
        }
    }

    public Switchboard links() {
        return links;
    }

    public InetSocketAddress localAddress() {
        return localAddress;
    }

    public URI url() {
        InetSocketAddress shown = localAddress.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), localAddress.getPort())
                : localAddress;
        return URI.create((isSecure ? "https://" : "http://") + format(shown) + "/");
    }

    public boolean hasWebTransport() {
        return udp != null;
    }

    public boolean isOpen() {
        return links.isOpen() && tcp != null && tcp.isOpen();
    }

    public void close() {
        if (!links.isOpen()) {
            return;
        }
        links.close();
        loop.schedule(links::hangUpAll, links.size() == 0 ? 0 : GOODBYE_MS, MILLISECONDS)
                .awaitUninterruptibly(2, SECONDS);
        sockets.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(2, SECONDS);
        chores.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly(2, SECONDS);
    }

    private void start(Settings settings) {
        InetSocketAddress address = resolve(settings.host, settings.port);
        boolean hasQuic = settings.offersWebTransport && checkForQuic(settings);
        Certificates certificates = certificates(settings, hasQuic);
        Origins origins = new Origins(settings.origins, settings.host, isSecure);
        HttpPort http = new HttpPort(
                links,
                handshakes(settings),
                origins,
                Set.copyOf(settings.proxies),
                settings.site,
                certificates,
                hasQuic,
                chores);
        bind(address, http, hasQuic ? new QuicPort(links, handshakes(settings), origins, certificates) : null);
        long intervalMs = settings.certificateCheckInterval.toMillis();
        chores.scheduleWithFixedDelay(certificates::refresh, intervalMs, intervalMs, MILLISECONDS);
    }

    private void bind(InetSocketAddress address, HttpPort http, @Nullable QuicPort quic) {
        for (int tries = 1; ; tries++) {
            Channel stream = bound(http.bind(loop, address), "TCP", address);
            localAddress =
                    new InetSocketAddress(address.getAddress(), ((InetSocketAddress) stream.localAddress()).getPort());
            try {
                udp = quic == null ? null : bound(quic.bind(loop, localAddress), "UDP", localAddress);
                tcp = stream;
                return;
            } catch (TransportException e) {
                stream.close().awaitUninterruptibly();
                if (address.getPort() != 0 || tries == FREE_PORT_TRIES) {
                    throw e;
                }
            }
        }
    }

    private Handshakes handshakes(Settings settings) {
        return new Handshakes(loop, settings.maxHandshakes, settings.maxHandshakesPerHost, settings.handshakeTimeout);
    }

    private static Certificates certificates(Settings settings, boolean hasQuic) {
        if (settings.pemFiles != null) {
            return new PemCertificates(settings.pemFiles, hasQuic, settings.clock);
        }
        return hasQuic ? new SelfMadeCertificates(settings.clock) : Certificates.NONE;
    }

    private static boolean checkForQuic(Settings settings) {
        boolean isThere = settings.hasQuicLibrary.getAsBoolean();
        if (!isThere) {
            LoggerFactory.getLogger(Listeners.class)
                    .warn(
                            "Netty's QUIC library does not load on {} {}, so browsers get WebSocket alone",
                            System.getProperty("os.name"),
                            System.getProperty("os.arch"));
        }
        return isThere;
    }

    private static Channel bound(ChannelFuture binding, String protocol, InetSocketAddress address) {
        Throwable failure = binding.awaitUninterruptibly().cause();
        if (failure != null) {
            String cause = Objects.requireNonNullElse(
                    failure.getMessage(), failure.getClass().getSimpleName());
            throw new TransportException(
                    "cannot listen on " + protocol + " " + format(address) + ": " + cause, failure);
        }
        return binding.channel();
    }

    private static InetSocketAddress resolve(String host, int port) {
        try {
            return new InetSocketAddress(InetAddress.getByName(host), port);
        } catch (UnknownHostException e) {
            throw new TransportException("unknown host: " + host.replaceAll("\\p{Cntrl}", "?"), e);
        }
    }

    private static String format(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), address.getPort());
    }
}
