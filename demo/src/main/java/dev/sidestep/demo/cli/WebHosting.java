package dev.sidestep.demo.cli;

import dev.sidestep.netcode.transport.Transport;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves the demo to browsers. The web build provides it as a service, so that this module needs no web server. */
public interface WebHosting {
    /** What the options of {@code server} ask for. The two files are given together or not at all. */
    record Request(
            String host,
            int port,
            List<String> origins,
            List<InetAddress> proxies,
            @Nullable Path certificateFile,
            @Nullable Path keyFile) {}

    /**
     * Opens the ports. The transport's {@code toString} is the URL of the page.
     *
     * @throws IllegalArgumentException if an origin is malformed
     */
    Transport listen(Request request);
}
