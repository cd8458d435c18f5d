package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.poll.PollGuard;
import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.internal.session.endpoint.ServerEndpoint;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.transport.ServerTransport;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.Transport;
import java.util.ArrayList;
import java.util.List;

/** A server behind its public face. {@link #poll} lists the steps of its duty cycle, in order. */
public final class ServerCore {
    public final ThreadGuard guard = new ThreadGuard();
    public final PollGuard polls = new PollGuard(
            guard, "Server.poll", "another thread is polling this server: use it from one thread at a time");
    public final ServerOptions options;
    public final ServerTransport transport;
    public final ConnectionManager connections;
    public final HeldFailures failures;

    final PacketScratch scratch = new PacketScratch();
    final List<ServerCell> cells = new ArrayList<>();
    final Counters counters = new Counters(null);
    final WorkerPool workers;
    long nowNs;

    private final ServerEndpoint endpoint;
    private final TickScheduler scheduler;
    private boolean closed;

    public ServerCore(Transport network, ServerOptions options, ServerCallbacks callbacks, HeldFailures failures) {
        this.options = options;
        this.failures = failures;
        transport = new ServerTransport(network);
        transport.expectPeers(options.sessions().maxClients());
        connections = new ConnectionManager(this, callbacks);
        endpoint = new ServerEndpoint(transport, options.sessions(), connections);
        workers = new WorkerPool(options.threads());
        guard.admitHelpers(workers.helpers());
        scheduler = new TickScheduler(workers, counters);
    }

    /** Returns how many packets and ticks were handled. */
    public int poll(long pollNs) {
        polls.checkOutside();
        if (closed) {
            return 0;
        }
        polls.begin(pollNs);
        nowNs = pollNs;
        int work = 0;
        try {
            work += endpoint.receive(nowNs);
            endpoint.maintain(nowNs);
            connections.settle();
            work += scheduler.advance(cells, nowNs);
            connections.settle();
            connections.flush(nowNs);
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
        polls.end();
        if (closed) {
            shutDown();
        }
        failures.rethrow();
        return work;
    }

    public long nanosToNextTick(long fromNs) {
        long soonest = Long.MAX_VALUE;
        for (int i = 0; i < cells.size(); i++) {
            CellSimulation simulation = cells.get(i).simulation;
            soonest = simulation == null ? soonest : Math.min(soonest, simulation.nanosToNextTick(fromNs));
        }
        return soonest;
    }

    public boolean hasPausedCell() {
        return cells.stream()
                .anyMatch(cell -> cell.isOpen() && cell.simulation != null && cell.simulation.pause.isWanted);
    }

    public long count(Counter counter) {
        return counters.get(counter) + endpoint.counters().get(counter);
    }

    public void checkRoomFor(String cellName) {
        if (closed) {
            throw new IllegalStateException("the server is closed");
        }
        if (cells.stream().anyMatch(cell -> cell.isOpen() && cell.name.equals(cellName))) {
            throw new IllegalStateException("a cell named \"" + cellName + "\" is open already");
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** Shuts down now, or as the poll ends if one is running. */
    public void close() {
        if (!closed) {
            closed = true;
            if (!polls.isRunning()) {
                shutDown();
                failures.rethrow();
            }
        }
    }

    private void shutDown() {
        try (transport;
                workers) {
            try {
                connections.closeAll();
                endpoint.close(nowNs);
                connections.settle();
            } finally {
                List.copyOf(cells).forEach(ServerCell::close);
            }
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
    }
}
