package dev.sidestep.netcode;

import dev.sidestep.ecs.internal.Facade;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.server.ServerCallbacks;
import dev.sidestep.netcode.internal.server.ServerCore;
import dev.sidestep.netcode.internal.server.ServerOptions;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import dev.sidestep.netcode.internal.session.endpoint.ServerSettings;
import dev.sidestep.netcode.internal.transport.ServerTransport;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The authority: it accepts clients and runs any number of {@linkplain Cell cells}. It has no thread of its own. Call
 * {@link #poll()} often, ideally every millisecond, or let a {@link ServerHost} do it. All callbacks arrive in that call.
 *
 * <p><b>Threads.</b> A server, with its cells, connections and simulations, is for one thread at a time. It may be built on
 * one and polled on another, if it is handed over safely. A call from another thread throws {@link IllegalStateException}
 * during a poll, and at any time while a {@code ServerHost} runs the server. The exceptions are {@link #connectLocally},
 * {@link Cell#name} and {@link Connection#clientId}, which any thread may call.
 */
public final class Server extends Facade<ServerCore> implements AutoCloseable {
    final ThreadGuard guard;

    private final ServerCore core;
    private final List<Connection> connections;
    private boolean isHosted;

    private Server(ServerCore core) {
        super(core);
        this.core = core;
        guard = core.guard;
        connections = new FacadeList<>(core.connections.all, Connection::of);
    }

    /** Starts on a server with no socket, which only {@linkplain #connectLocally local clients} reach: single player. */
    public static Builder builder() {
        return new Builder(new ServerTransport.NoNetwork());
    }

    /**
     * Starts on a server that listens on {@code transport}, and closes it in the end.
     *
     * @throws IllegalArgumentException if it is a client's transport
     */
    public static Builder builder(Transport transport) {
        if (transport.serverPeer().isPresent()) {
            throw new IllegalArgumentException(
                    "a server needs a transport that listens, not one that leads to a server");
        }
        return new Builder(transport);
    }

    /**
     * Starts on a new cell. Cells can be opened and closed at any time.
     *
     * @param name up to 100 characters, and unlike that of any other open cell
     */
    public Cell.Builder newCell(String name) {
        guard.check("Server.newCell");
        return new Cell.Builder(core, name);
    }

    /**
     * Opens a link for one {@linkplain Client#builder client} in this process. Any thread may call this, and the client may
     * be polled on another thread than the server, or on the same simulated time. A {@link
     * dev.sidestep.netcode.transport.LinkConditioner} can add lag.
     *
     * <p>A local client takes a slot like any other. It needs no token, so never relay a stranger's packets through this
     * link. Once connected, neither side times out while the other is open, so a game survives a pause or a breakpoint.
     *
     * @throws IllegalStateException if the server is closed
     */
    public Transport connectLocally() {
        return core.transport.connect();
    }

    /** As {@link #poll(long)}, at {@link System#nanoTime}. */
    public int poll() {
        return poll(System.nanoTime());
    }

    /**
     * Receives what has come, runs the ticks that are due, and sends what they produce. After {@link #close} it does nothing.
     *
     * @param nowNs nanoseconds on a monotonic clock, such as a simulated one
     * @return how many packets and ticks were handled; if none, the caller may idle
     * @throws IllegalArgumentException if the time is earlier than the last poll
     */
    public int poll(long nowNs) {
        return core.poll(nowNs);
    }

    /** How long a caller may sleep from {@code nowNs} without making a tick late. {@link Long#MAX_VALUE} if none runs. */
    public long nanosToNextTick(long nowNs) {
        guard.check("Server.nanosToNextTick");
        return core.nanosToNextTick(nowNs);
    }

    /** The connected clients, oldest first. The list is live, and changes only in a poll and in {@link #close}. */
    public List<Connection> connections() {
        guard.check("Server.connections");
        return connections;
    }

    /** A total over the server's life, with the clients that have gone. */
    public long count(Counter counter) {
        guard.check("Server.count");
        return core.count(counter);
    }

    /**
     * Tells the clients as {@link Connection#kick} does, closes the cells and closes the transport. From a callback, that happens
     * as the poll ends.
     */
    @Override
    public void close() {
        guard.check("Server.close");
        core.close();
    }

    synchronized void admitHost() {
        if (isHosted) {
            throw new IllegalStateException("this server has a ServerHost already");
        }
        guard.check("ServerHost.start");
        if (core.isClosed() || core.polls.isRunning()) {
            throw new IllegalStateException(
                    core.isClosed() ? "the server is closed" : "a host cannot be started from within poll");
        }
        isHosted = true;
    }

    /** The settings of a server. Get one from {@link Server#builder}. Each method refuses a value out of range at once. */
    public static final class Builder {
        private static final int MAX_THREADS = 64;

        final Transport transport;
        ServerSettings settings = ServerSettings.DEFAULTS;
        MessageCodec messageTypes = MessageCodec.NONE;
        Logger log = LoggerFactory.getLogger(Server.class);

        @Nullable
        ServerListener listener;

        int bytesPerSecond = ViewerChoices.DEFAULT_BANDWIDTH;
        int threads = 1;
        private boolean isUsed;

        private Builder(Transport transport) {
            this.transport = transport;
        }

        /** Sets the most clients at a time, local ones included: 1 to 65,536, and 64 by default. */
        public Builder maxClients(int count) {
            settings = settings.withMaxClients(count);
            return this;
        }

        /** Admits only local clients and the holders of a token minted with this key. By default anyone gets in. */
        public Builder key(ServerKey key) {
            settings = settings.withKey(key);
            return this;
        }

        /** Sets the silence after which a remote client is dropped: a second to an hour, and 10 seconds by default. */
        public Builder timeout(Duration silence) {
            settings = settings.withTimeout(silence);
            return this;
        }

        /**
         * Sets how long a client that has timed out keeps its slot, its cell and its entity, so that it can {@linkplain
         * Client.Builder#reconnect reconnect}: up to an hour, and not at all by default. It is {@linkplain Connection#isAway
         * away} meanwhile. One that leaves or is kicked gets no such time.
         */
        public Builder gracePeriod(Duration period) {
            settings = settings.withGracePeriod(period);
            return this;
        }

        /** Sets the most key exchanges a second, 500 by default. Each takes the polling thread about half a millisecond. */
        public Builder handshakesPerSecond(int rate) {
            settings = settings.withHandshakesPerSecond(rate);
            return this;
        }

        /** Sets the clock by which tokens expire. It is the system's by default, and used for nothing else. */
        Builder wallClock(InstantSource clock) {
            settings = settings.withWallClock(clock);
            return this;
        }

        /** Declares the game's messages. Clients must declare the same. */
        public Builder messages(MessageTypes types) {
            messageTypes = Internals.of(types);
            return this;
        }

        /**
         * Sets who hears of connects, disconnects and failed cells.
         *
         * @throws IllegalStateException if there is one already
         */
        public Builder listener(ServerListener listener) {
            if (this.listener != null) {
                throw new IllegalStateException("the server has a listener already: let that one call the other");
            }
            this.listener = listener;
            return this;
        }

        /**
         * Sets each client's budget for snapshots, headers included: at least 2,000 bytes a second. By default it is one full
         * packet a snapshot; with more, a snapshot may take several. A client whose link carries less gets less.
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

        /**
         * Creates the server. Open a cell before the first poll, or clients are turned away.
         *
         * @throws IllegalStateException the second time, since a transport serves one server
         */
        public Server build() {
            if (isUsed) {
                throw new IllegalStateException("this builder has made its server: each needs a transport of its own");
            }
            isUsed = true;
            HeldFailures failures = new HeldFailures();
            ServerCallbacks callbacks =
                    new ServerListenerAdapter(listener == null ? new ServerListener() {} : listener, failures);
            ServerOptions options = new ServerOptions(settings, messageTypes, bytesPerSecond, threads, log);
            return new Server(new ServerCore(transport, options, callbacks, failures));
        }
    }
}
