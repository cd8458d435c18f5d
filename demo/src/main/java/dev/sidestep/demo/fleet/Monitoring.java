package dev.sidestep.demo.fleet;

import dev.sidestep.demo.run.ServerLoop;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.operations.AgonesSidecar;
import dev.sidestep.netcode.operations.MetricsEndpoint;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The metrics endpoint and the Agones client of one server, either or both. Close it last: that may end the pod. */
public final class Monitoring implements ServerLoop.Hook, AutoCloseable {
    /** As declared in fleet.yaml. */
    private static final String PLAYER_COUNTER = "players";

    /** Holds at most one task from each of the two. */
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    private @Nullable MetricsEndpoint metrics;
    private @Nullable AgonesSidecar sidecar;

    /** Starts to serve metrics, and returns their URL. */
    public String serveMetrics(Server server, InetSocketAddress address) throws IOException {
        metrics = MetricsEndpoint.start(server, tasks::add, address);
        InetSocketAddress bound = metrics.address();
        String host = bound.getAddress().getHostAddress();
        return "http://" + (bound.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":"
                + bound.getPort() + "/metrics";
    }

    /** Starts to report to the sidecar. */
    public void joinFleet(Server server, AgonesSidecar.Builder agones) {
        sidecar = agones.playerCounter(PLAYER_COUNTER).start(server, tasks::add);
    }

    @Override
    public void afterPoll(long nowNs) {
        Runnable task = tasks.poll();
        if (task != null) {
            task.run();
        }
    }

    @Override
    public void close() {
        if (metrics != null) {
            metrics.close();
        }
        if (sidecar != null) {
            sidecar.close();
        }
    }
}
