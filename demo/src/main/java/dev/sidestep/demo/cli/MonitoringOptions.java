package dev.sidestep.demo.cli;

import dev.sidestep.demo.fleet.Monitoring;
import dev.sidestep.demo.run.ServerLoop;
import dev.sidestep.netcode.operations.AgonesSidecar;
import dev.sidestep.netcode.transport.TransportException;
import dev.sidestep.netcode.transport.UdpTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who watches a dedicated server: Prometheus if an option says so, and Agones if the environment does. */
final class MonitoringOptions {
    @Option(
            names = "--metrics-bind",
            paramLabel = "ADDRESS",
            order = 7,
            description = "Where to serve them (127.0.0.1, whatever --bind is).")
    private @Nullable String bind;

    private @Nullable Integer port;

    @Option(
            names = "--metrics-port",
            paramLabel = "PORT",
            order = 6,
            description = "Serve Prometheus metrics on this TCP port; 0 picks a free one.")
    void port(String text) {
        port = Values.count("--metrics-port", text, 0, Address.MAX_PORT);
    }

    void start(Monitoring monitoring, ServerLoop loop, Terminal terminal) throws IOException {
        Optional<AgonesSidecar.Builder> agones = agones();
        if (port != null) {
            InetSocketAddress address = localAddress(bind == null ? Address.LOCAL.host() : bind, port);
            terminal.note("metrics on " + monitoring.serveMetrics(loop.server(), address));
        } else if (bind != null) {
            throw new UsageException("--metrics-bind needs --metrics-port");
        }
        agones.ifPresent(sidecar -> monitoring.joinFleet(loop.server(), sidecar));
        loop.add(monitoring);
    }

    /** Of a name's addresses, the one that {@code --bind} would take: the first that is this machine's. */
    private static InetSocketAddress localAddress(String host, int port) {
        try (UdpTransport probe = UdpTransport.listen(host, 0)) {
            return new InetSocketAddress(probe.localAddress().getAddress(), port);
        } catch (TransportException | IllegalArgumentException e) {
            // The endpoint says what is wrong with it.
            return new InetSocketAddress(host, port);
        }
    }

    private static Optional<AgonesSidecar.Builder> agones() {
        try {
            return AgonesSidecar.fromEnvironment(System.getenv());
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
