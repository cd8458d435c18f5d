package dev.sidestep.netcode.operations;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.operations.SidecarReporter.ServerStatus;
import dev.sidestep.netcode.status.Counter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the Agones sidecar of this pod informed, from one daemon thread of its own: ready once the server ticks, healthy for as long as its ticks advance or a cell is paused, its player count, and shutdown on {@link #close}. A server needs a cell with a
 * simulation to tick.
 *
 * <p>The polling thread never waits for the sidecar. Each call is given one second, and what fails is logged once,
 * with Agones's reason, and tried again in the next period.
 *
 * <pre>{@code
 * Optional<AgonesSidecar> agones =
 *         AgonesSidecar.fromEnvironment(System.getenv()).map(sidecar -> sidecar.start(server, host));
 * }</pre>
 */
public final class AgonesSidecar implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AgonesSidecar.class);
    private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
    private static final int MAX_PORT = 65_535;
    private static final int CALL_DEADLINE_MILLIS = 1000;

    private final PollingThreadQuery<ServerStatus> query;
    private final SidecarReporter reporter;
    private final long periodNs;
    private final Thread thread = new Thread(this::run, "sidestep-agones");

    private AgonesSidecar(Builder options, Server server, Executor pollingThread) {
        query = new PollingThreadQuery<>(
                () -> new ServerStatus(
                        server.count(Counter.TICKS),
                        Internals.of(server).hasPausedCell(),
                        server.connections().size()),
                pollingThread);
        SidecarClient client = new SidecarClient(options.port, CALL_DEADLINE_MILLIS, LOG);
        String counter = options.playerCounter;
        reporter = new SidecarReporter(client, counter == null ? null : new PlayerCounter(client, counter, LOG));
        periodNs = options.period.toNanos();
    }

    /**
     * Starts on a client for the sidecar at the loopback port in {@code AGONES_SDK_HTTP_PORT}.
     *
     * @param environment such as {@link System#getenv()}
     * @return empty if the variable is unset or blank, as it is outside a fleet
     * @throws IllegalArgumentException if it is not a port
     */
    public static Optional<Builder> fromEnvironment(Map<String, String> environment) {
        String text = environment.getOrDefault(PORT_VARIABLE, "").strip();
        if (text.isEmpty()) {
            return Optional.empty();
        }
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException(PORT_VARIABLE + " must be a port from 1 to " + MAX_PORT);
        }
        return Optional.of(new Builder(port));
    }

    /**
     * Tells the sidecar to shut the pod down, so call it last, when the clients have been told and the files are written.
     * It waits for the thread to end, which takes up to seven seconds if the sidecar hangs. Any thread may call it.
     */
    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            while (true) {
                reportOnce();
                TimeUnit.NANOSECONDS.sleep(periodNs);
            }
        } catch (InterruptedException closing) {
            reporter.shutDown();
        }
    }

    /** This blocks while the polling thread is stalled, so Agones misses health calls and marks the server unhealthy. */
    private void reportOnce() throws InterruptedException {
        try {
            reporter.report(query.submit().get());
        } catch (ExecutionException e) {
            LOG.debug("The server is closed or overloaded: {}", e.getMessage());
        }
    }

    /** The settings of the client. Each method refuses a value out of range at once. */
    public static final class Builder {
        private static final Duration MIN_PERIOD = Duration.ofMillis(10);
        private static final Duration MAX_PERIOD = Duration.ofMinutes(1);

        private final int port;
        private Duration period = Duration.ofSeconds(1);
        private @Nullable String playerCounter;

        private Builder(int port) {
            this.port = port;
        }

        /**
         * Sets the pause between reports: 10 ms to a minute, and a second by default. Keep it well below the manifest's
         * {@code periodSeconds}.
         */
        public Builder period(Duration pause) {
            if (pause.compareTo(MIN_PERIOD) < 0 || pause.compareTo(MAX_PERIOD) > 0) {
                throw new IllegalArgumentException("the period must be 10 ms to a minute, not " + pause);
            }
            period = pause;
            return this;
        }

        /**
         * Keeps the number of connected clients in this counter, which the manifest must declare. By default, in none. With
         * more clients than its capacity, it is kept full.
         */
        public Builder playerCounter(String name) {
            if (!name.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,62}")) {
                throw new IllegalArgumentException(
                        "a counter's name is a letter or digit, and up to 62 more or any of _ . -");
            }
            playerCounter = name;
            return this;
        }

        /**
         * Starts the thread, without waiting for the sidecar.
         *
         * @param pollingThread runs tasks on the thread that polls the server, as a {@code ServerHost} does; it is given
         *     one at a time
         */
        public AgonesSidecar start(Server server, Executor pollingThread) {
            AgonesSidecar sidecar = new AgonesSidecar(this, server, pollingThread);
            sidecar.thread.setDaemon(true);
            sidecar.thread.start();
            return sidecar;
        }
    }
}
