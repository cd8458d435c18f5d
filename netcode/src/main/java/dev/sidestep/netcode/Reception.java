package dev.sidestep.netcode;

import dev.sidestep.ecs.internal.SystemFailure;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.session.ServerEndpoint;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.transport.LocalPeer;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import org.slf4j.Logger;

/**
 * A server's connections, from their arrival to their departure. Game code asks for moves and kicks while cells are in the
 * middle of a tick, so those wait here until the server calls {@link #settle}.
 */
final class Reception implements ServerEndpoint.Listener {
    final List<Connection> connections = new ArrayList<>();
    final List<Connection> connectionsView = Collections.unmodifiableList(connections);

    private final Server server;
    private final ServerListener listener;
    private final Logger log;
    private final DisconnectLog disconnects;
    private final Tally tally;
    private final int bytesPerSecond;
    private final Deque<Peer> arrivals = new ArrayDeque<>();
    private final Deque<Peer> unsettled = new ArrayDeque<>();
    private final Deque<Peer> busy = new ArrayDeque<>();
    private final Deque<Cell> failures = new ArrayDeque<>();

    Reception(Server server, Server.Builder options, Tally tally) {
        this.server = server;
        this.tally = tally;
        listener = options.listener == null ? new ServerListener() {} : options.listener;
        log = options.log;
        disconnects = new DisconnectLog(log);
        bytesPerSecond = options.bytesPerSecond;
    }

    @Override
    public void opened(Session session) {
        Peer peer = new Peer(server, session, new Tally(tally), bytesPerSecond);
        session.attach(peer);
        arrivals.addLast(peer);
    }

    @Override
    public void received(Session session, Bytes<?> payload, long nowNs) {
        if (session.attachment() instanceof Peer peer) {
            peer.receive(payload, nowNs);
        }
    }

    @Override
    public void resumed(Session session) {
        if (session.attachment() instanceof Peer peer) {
            peer.resume();
        }
    }

    @Override
    public void closed(Session session, DisconnectReason reason) {
        if (session.attachment() instanceof Peer peer) {
            Cell cell = peer.cell;
            Throwable cause = cell != null && reason == DisconnectReason.CELL_FAILED ? cell.thrown : null;
            peer.closedFor = new Disconnect(reason, session.closeDetail(), cause);
            disconnects.write(peer.connection, peer.closedFor, cell, server.nowNs);
            attendTo(peer);
        }
    }

    void attendTo(Peer peer) {
        unsettled.addLast(peer);
    }

    /** Most clients have no message on its way, and cost nothing in a poll that has no packet or tick for them. */
    void flushUntilIdle(Peer peer) {
        busy.addLast(peer);
    }

    void flush(long nowNs) {
        for (int left = busy.size(); left > 0; left--) {
            // It stays in the queue if its transport throws.
            boolean isStillBusy = busy.getFirst().flush(nowNs);
            Peer peer = busy.removeFirst();
            if (isStillBusy) {
                busy.addLast(peer);
            }
        }
    }

    void cellClosed(Cell cell) {
        for (Connection connection : connections) {
            Peer peer = connection.peer;
            if (peer.cell != cell || peer.isMoving()) {
                continue;
            }
            if (cell.thrown == null) {
                peer.close(DisconnectReason.CELL_CLOSED, "");
            } else {
                // An exception's text is not for strangers.
                peer.close(
                        DisconnectReason.CELL_FAILED,
                        peer.session.peer() instanceof LocalPeer ? textOf(cell.thrown) : "");
            }
        }
    }

    private static String textOf(Throwable thrown) {
        return thrown instanceof SystemFailure ? String.valueOf(thrown.getMessage()) : thrown.toString();
    }

    void cellFailed(Cell cell) {
        log.error("Game code failed in {}, which is closed", cell, cell.thrown);
        tally.increment(Counter.CELL_FAILURES);
        failures.addLast(cell);
    }

    /** Carries out the arrivals, moves and departures that were put off, and those that they cause in turn. */
    void settle() {
        while (!arrivals.isEmpty() || !unsettled.isEmpty() || !failures.isEmpty()) {
            // Departures go first, since an arrival may have taken the slot or the client id of one.
            if (!unsettled.isEmpty()) {
                settle(unsettled.removeFirst());
            } else if (!arrivals.isEmpty()) {
                welcome(arrivals.removeFirst());
            } else {
                Cell cell = failures.removeFirst();
                listener.onCellFailure(cell, Objects.requireNonNull(cell.thrown));
            }
        }
        for (int i = server.cells.size() - 1; i >= 0; i--) {
            if (!server.cells.get(i).isOpen()) {
                server.cells.remove(i).freeze();
            }
        }
    }

    private void welcome(Peer peer) {
        connections.add(peer.connection);
        tally.increment(Counter.CONNECTS);
        log.debug("{} connected", peer.connection);
        attendTo(peer);
        listener.onConnect(peer.connection);
        if (!peer.isMoving()) {
            server.cells.stream().filter(Cell::isOpen).findFirst().ifPresent(peer::requestMove);
        }
    }

    private void settle(Peer peer) {
        peer.settle();
        Disconnect why = peer.closedFor;
        if (why == null && (peer.cell == null || !peer.cell.isOpen()) && !peer.isMoving()) {
            peer.close(DisconnectReason.NO_CELL, "");
        } else if (why != null && peer.cell == null && connections.remove(peer.connection)) {
            tally.increment(Counter.DISCONNECTS);
            listener.onDisconnect(peer.connection, why);
        }
    }
}
