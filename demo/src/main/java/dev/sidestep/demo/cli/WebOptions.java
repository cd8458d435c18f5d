package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.netcode.transport.Transport;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether and how a server takes browsers. */
final class WebOptions {
    private static final int UNSET = -1;

    @Option(
            names = "--web-origin",
            paramLabel = "ORIGIN",
            order = 6,
            description = "Let pages of this origin connect too, such as https://example.com. May be repeated.")
    private List<String> origins = new ArrayList<>();

    @Option(
            names = "--web-cert",
            paramLabel = "FILE",
            order = 7,
            description = "Serve https with this PEM certificate chain.")
    private @Nullable Path certificateFile;

    @Option(names = "--web-key", paramLabel = "FILE", order = 8, description = "The certificate's PEM key.")
    private @Nullable Path keyFile;

    @Option(
            names = "--web-proxy",
            paramLabel = "ADDRESS",
            order = 9,
            description = "Believe X-Forwarded-For from this reverse proxy. May be repeated.")
    private List<String> proxies = new ArrayList<>();

    private int port = UNSET;

    @Option(
            names = "--web-port",
            paramLabel = "PORT",
            order = 5,
            description = "Serve the game to browsers on this TCP and UDP port; 0 picks a free one.")
    void port(String text) {
        port = Values.count("--web-port", text, 0, Address.MAX_PORT);
    }

    boolean isGiven() {
        return port != UNSET;
    }

    /** The browsers' transport, or null without {@code --web-port}. */
    @Nullable
    Transport listen(String host, int udpPort) {
        if (!isGiven()) {
            if (!origins.isEmpty() || !proxies.isEmpty() || certificateFile != null || keyFile != null) {
                throw new UsageException("--web-origin, --web-cert, --web-key and --web-proxy need --web-port");
            }
            return null;
        }
        if ((certificateFile == null) != (keyFile == null)) {
            throw new UsageException("--web-cert and --web-key go together");
        }
        if (port != 0 && port == udpPort) {
            throw new UsageException("--web-port must differ from --port, since WebTransport takes that UDP port too");
        }
        List<InetAddress> proxyAddresses =
                proxies.stream().map(WebOptions::resolve).toList();
        WebHosting hosting = ServiceLoader.load(WebHosting.class)
                .findFirst()
                .orElseThrow(() -> new RunFailure("this jar has no browser game; build one that has with mvn -Pweb"));
        try {
            return hosting.listen(
                    new WebHosting.Request(host, port, origins, proxyAddresses, certificateFile, keyFile));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--web-origin: " + e.getMessage());
        }
    }

    private static InetAddress resolve(String proxy) {
        try {
            return InetAddress.getByName(proxy);
        } catch (UnknownHostException e) {
            throw new RunFailure("--web-proxy: unknown host: " + proxy, e);
        }
    }
}
