package dev.sidestep.web.server.internal;

import dev.sidestep.web.server.internal.http.Site;
import dev.sidestep.web.server.internal.link.Origins;
import dev.sidestep.web.server.internal.link.Switchboard;
import dev.sidestep.web.server.internal.tls.PemCertificates;
import io.netty.handler.codec.quic.Quic;
import java.net.InetAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a builder has gathered. A server copies what it needs as it opens. */
public final class Settings {
    public final String host;
    public final int port;
    public final Set<Origins.Origin> origins = new HashSet<>();
    public final Set<InetAddress> proxies = new HashSet<>();
    public Site site = Site.empty();
    public PemCertificates.@Nullable Source pemFiles;
    public int maxConnections = Switchboard.FOLLOWS_SERVER;
    public int maxConnectionsPerHost = 32;
    public boolean offersWebTransport = true;

    // Only tests change the rest.
    public int maxHandshakes = 1024;
    public int maxHandshakesPerHost = 64;
    public Duration handshakeTimeout = Duration.ofSeconds(10);
    public Duration idleTimeout = Duration.ofSeconds(30);
    public Duration certificateCheckInterval = Duration.ofSeconds(5);
    public InstantSource clock = InstantSource.system();
    public BooleanSupplier hasQuicLibrary = Quic::isAvailable;

    public Settings(String host, int port) {
        this.host = host;
        this.port = port;
    }
}
