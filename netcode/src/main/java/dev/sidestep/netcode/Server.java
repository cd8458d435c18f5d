package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.Crew;
import dev.sidestep.netcode.internal.session.ServerEndpoint;
import dev.sidestep.netcode.internal.session.ServerSettings;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import net.openhft.chronicle.bytes.Bytes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The authority: it accepts clients on one transport and runs any number of {@linkplain Cell cells}. It has no thread and
 * no clock of its own. Call {@link #poll} often, ideally every millisecond, or let a {@link ServerHost} do it. All
 * callbacks arrive in that call, and every method here belongs to that thread.
 */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    final MessageTypes messageTypes;
    final PacketScratch scratch = new PacketScratch();
    final Crew crew;
    long nowNs;

    private final Transport transport;
    private final ServerEndpoint endpoint;
    private final ServerListener listener;
    private final int bytesPerSecond;
    private final Tally tally = new Tally(null);
    private final Ticker ticker;
    private final List<Cell> cells = new ArrayList<>();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Connection> connectionsView = Collections.unmodifiableList(connections);
    private final Deque<Peer> arrivals = new ArrayDeque<>();
    private final Deque<Peer> unsettled = new ArrayDeque<>();
    private final Deque<Peer> busy = new ArrayDeque<>();
    private final Deque<Cell> failures = new ArrayDeque<>();
    private boolean polling;
    private boolean closed;

    Server(Builder options) {
        transport = options.transport;
        messageTypes = options.messageTypes;
        listener = options.listener;
        bytesPerSecond = options.bytesPerSecond;
        endpoint = new ServerEndpoint(transport, options.settings, new Sessions());
        crew = new Crew(options.threads);
        ticker = new Ticker(crew, tally);
    }

    /** Starts on a server that listens on {@code transport}, and closes it in the end. */
    public static Builder builder(Transport transport) {
        return new Builder(transport);
    }

    /** Starts on a new cell. Cells can be opened and closed at any time. */
    public Cell.Builder newCell(String name) {
        return new Cell.Builder(this, name);
    }

    /**
     * Receives what has come, runs the ticks that are due, and sends what they produce.
     *
     * @param nowNs the time on a monotonic clock, such as {@link System#nanoTime} or a simulated one
     * @return how many packets and ticks were handled; if none, the caller may idle
     */
    public int poll(long nowNs) {
        if (polling) {
            throw new IllegalStateException("poll was called from within poll");
        }
        if (closed) {
            return 0;
        }
        this.nowNs = nowNs;
        polling = true;
        try {
            int work = endpoint.receive(nowNs);
            endpoint.maintain(nowNs);
            settle();
            work += ticker.advance(cells, nowNs);
            settle();
            flushBusy();
            return work;
        } finally {
            polling = false;
            if (closed) {
                shutDown();
            }
        }
    }

    private void flushBusy() {
        for (int left = busy.size(); left > 0; left--) {
            Peer peer = busy.removeFirst();
            if (peer.flush(nowNs)) {
                busy.addLast(peer);
            }
        }
    }

    /** How long a caller may sleep from {@code nowNs} without making a tick late. {@link Long#MAX_VALUE} if none runs. */
    public long nanosToNextTick(long nowNs) {
        long soonest = Long.MAX_VALUE;
        for (int i = 0; i < cells.size(); i++) {
            CellSimulation simulation = cells.get(i).simulation;
            soonest = simulation == null ? soonest : Math.min(soonest, simulation.nanosToNextTick(nowNs));
        }
        return soonest;
    }

    /** The connected clients, oldest first. The list is live, and changes only in {@link #poll} and {@link #close}. */
    public List<Connection> connections() {
        return connectionsView;
    }

    /** A total over the server's life, with the clients that have gone. */
    public long count(Counter counter) {
        return tally.total(counter, endpoint.counters());
    }

    /** The largest packet so far, in either direction. It is never above 1,200. */
    public int maxPacketBytes() {
        return endpoint.counters().maxPacketBytes();
    }

    /** Tells the clients, closes the cells and closes the transport. From a callback, that happens as the poll ends. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            if (!polling) {
                shutDown();
            }
        }
    }

    private void shutDown() {
        try (transport;
                crew) {
            endpoint.close(nowNs);
            settle();
            List.copyOf(cells).forEach(Cell::close);
        }
    }

    void add(Cell cell) {
        if (closed) {
            throw new IllegalStateException("the server is closed");
        }
        cells.add(cell);
    }

    void attendTo(Peer peer) {
        unsettled.addLast(peer);
    }

    /** Most clients have no message on its way, and cost nothing in a poll that has no packet or tick for them. */
    void flushUntilIdle(Peer peer) {
        busy.addLast(peer);
    }

    void closed(Cell cell, DisconnectReason reason) {
        for (Connection connection : connections) {
            if (connection.peer.cell == cell && !connection.peer.isMoving()) {
                connection.peer.close(reason, "");
            }
        }
    }

    void failed(Cell cell) {
        LOG.error("Game code failed in {}, which is closed", cell, cell.failure());
        tally.increment(Counter.CELL_FAILURES);
        failures.addLast(cell);
    }

    /** Carries out the arrivals, moves and departures that were put off, and those that they cause in turn. */
    private void settle() {
        while (!arrivals.isEmpty() || !unsettled.isEmpty() || !failures.isEmpty()) {
            // Departures go first, since an arrival may have taken the slot or the client id of one.
            if (!unsettled.isEmpty()) {
                settle(unsettled.removeFirst());
            } else if (!arrivals.isEmpty()) {
                welcome(arrivals.removeFirst());
            } else {
                Cell cell = failures.removeFirst();
                listener.onCellFailure(cell, Objects.requireNonNull(cell.failure()));
            }
        }
        cells.removeIf(cell -> !cell.isOpen());
    }

    private void welcome(Peer peer) {
        connections.add(peer.connection);
        tally.increment(Counter.CONNECTS);
        LOG.debug("{} connected", peer.connection);
        attendTo(peer);
        listener.onConnect(peer.connection);
        if (!peer.isMoving()) {
            cells.stream().filter(Cell::isOpen).findFirst().ifPresent(peer::requestMove);
        }
    }

    private void settle(Peer peer) {
        peer.settle();
        DisconnectReason reason = peer.closedFor;
        if (reason == null && (peer.cell == null || !peer.cell.isOpen()) && !peer.isMoving()) {
            peer.close(DisconnectReason.SHUTDOWN, "no cell is open for this client");
        } else if (reason != null && peer.cell == null && connections.remove(peer.connection)) {
            tally.increment(Counter.DISCONNECTS);
            LOG.debug("{} is gone: {}", peer.connection, reason.description());
            listener.onDisconnect(peer.connection, reason);
        }
    }

    private final class Sessions implements ServerEndpoint.Listener {
        @Override
        public void opened(Session session) {
            Peer peer = new Peer(Server.this, session, new Tally(tally), bytesPerSecond);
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
                peer.closedFor = reason;
                attendTo(peer);
            }
        }
    }

    /** The settings of a server. Get one from {@link Server#builder}. Each method refuses a value out of range at once. */
    public static final class Builder {
        private static final int MAX_THREADS = 64;

        final Transport transport;
        ServerSettings settings = ServerSettings.DEFAULTS;
        MessageTypes messageTypes = MessageTypes.NONE;
        ServerListener listener = new ServerListener() {};
        int bytesPerSecond = Integer.MAX_VALUE;
        int threads = 1;

        private Builder(Transport transport) {
            this.transport = transport;
        }

        /** Sets the most clients at a time, over all cells: 1 to 65,536, and 64 by default. */
        public Builder maxClients(int count) {
            settings = settings.withMaxClients(count);
            return this;
        }

        /** Admits only the holders of a token minted with this key. By default anyone gets in. */
        public Builder key(ServerKey key) {
            settings = settings.withKey(key);
            return this;
        }

        /** Sets the silence after which a client is dropped: a second to an hour, and 10 seconds by default. */
        public Builder timeout(Duration silence) {
            settings = settings.withTimeout(silence);
            return this;
        }

        /** Sets the most key exchanges a second, 500 by default. Each takes the polling thread about half a millisecond. */
        public Builder handshakesPerSecond(int rate) {
            settings = settings.withHandshakesPerSecond(rate);
            return this;
        }

        /** Sets the clock by which tokens expire. It is the system's by default, and used for nothing else. */
        public Builder wallClock(InstantSource clock) {
            settings = settings.withWallClock(clock);
            return this;
        }

        /** Declares the game's messages. Clients must declare the same. */
        public Builder messages(MessageTypes types) {
            messageTypes = types;
            return this;
        }

        /** Sets who hears of connects, disconnects and failed cells. */
        public Builder listener(ServerListener listener) {
            this.listener = listener;
            return this;
        }

        /**
         * Sets each client's budget for snapshots, headers included: at least 2,000 bytes a second. By default it is as much
         * as a snapshot can be, which is one packet of 1,200 bytes.
         */
        public Builder bandwidth(int bytesPerSecond) {
            this.bytesPerSecond = Connection.checkBandwidth(bytesPerSecond);
            return this;
        }

        /**
         * Shares the work of a tick among this many threads, from 1 to 64. The polling thread is one of them, and by default
         * the only one; the server starts the rest, and ends them when it closes. The systems of different cells then run side
         * by side, and a cell's snapshots are built side by side, with the same results. So systems must share no mutable
         * object between cells, and an {@link InterestRule} must only read. Handlers and listeners stay on the polling thread.
         */
        public Builder threads(int count) {
            if (count < 1 || count > MAX_THREADS) {
                throw new IllegalArgumentException("a server has 1 to " + MAX_THREADS + " threads, not " + count);
            }
            threads = count;
            return this;
        }

        /** Creates the server. Open a cell before the first poll, or clients are turned away. */
        public Server build() {
            return new Server(this);
        }
    }
}
