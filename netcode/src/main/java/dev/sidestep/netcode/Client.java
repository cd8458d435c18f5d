package dev.sidestep.netcode;

import com.artemis.ArtemisPlugin;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.session.ClientEndpoint;
import dev.sidestep.netcode.internal.session.ClientSettings;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import net.openhft.chronicle.bytes.Bytes;

/**
 * A player's end of the game. It sends input, predicts its own entity, and shows the others. It has no thread and no
 * clock of its own: each frame, set the {@link #controls}, call {@link #poll}, and draw the {@link #view}. All callbacks
 * arrive in that call, and every method here belongs to that thread.
 */
public final class Client implements AutoCloseable {
    final Visitor visitor;

    private final Transport transport;
    private final ClientEndpoint endpoint;
    private final Tally tally = new Tally(null);
    private boolean polling;
    private boolean closed;

    Client(Builder options) {
        transport = options.transport;
        visitor = new Visitor(this, options, tally);
        endpoint = new ClientEndpoint(transport, options.settings, new Sessions(options.listener));
    }

    /** Starts on a client that connects over {@code transport}, and closes it in the end. */
    public static Builder builder(Transport transport) {
        return new Builder(transport);
    }

    /**
     * Receives what has come, rolls back if the server disagrees, runs and sends the ticks that are due, and moves the
     * view on to this moment. Any frame rate works.
     *
     * @param nowNs the time on a monotonic clock, such as {@link System#nanoTime} or a simulated one
     */
    public void poll(long nowNs) {
        if (polling) {
            throw new IllegalStateException("poll was called from within poll");
        }
        if (closed) {
            return;
        }
        visitor.nowNs = nowNs;
        polling = true;
        try {
            endpoint.receive(nowNs);
            visitor.advance();
            endpoint.maintain(nowNs);
        } finally {
            polling = false;
            if (closed) {
                shutDown();
            }
        }
    }

    /** Whether the client has entered a cell and is still connected. */
    public boolean isInCell() {
        return visitor.isInCell();
    }

    /** True from the start, until the connection is refused or ends. The last state can still be drawn after that. */
    public boolean isOpen() {
        return !endpoint.isClosed();
    }

    /**
     * The id that the server knows this client by.
     *
     * @throws IllegalStateException before the handshake
     */
    public long clientId() {
        return session().clientId();
    }

    /** The name of the cell that the client is in; empty before the first. */
    public String cellName() {
        return visitor.cellName;
    }

    /** Whether the client's cell has a simulation. Only then are there {@link #controls} and a {@link #view}. */
    public boolean hasSimulation() {
        return visitor.stay != null;
    }

    /**
     * The client's copy of the cell, for reading: predicted entities at the latest tick, and others slightly in the past.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public SimulationReader simulation() {
        return stay().simulation();
    }

    /**
     * The input for this cell.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public Controls controls() {
        return stay().controls();
    }

    /**
     * What to draw.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public View view() {
        return stay().view();
    }

    /** The entity that this client controls, or {@link Simulation#NO_ENTITY} while there is none. */
    public long avatar() {
        return visitor.stay == null
                ? Simulation.NO_ENTITY
                : visitor.stay.world().avatar();
    }

    /**
     * Sends a message to the cell's handler. A client sends at most 32 KiB or about 250 messages a second; more wait, and
     * with 1 MiB of reliable ones waiting it gives up as {@link DisconnectReason#TOO_SLOW}.
     *
     * @return false, with nothing sent, unless the client {@link #isInCell}
     * @throws IllegalArgumentException if its type is not declared, or it is above 64 KiB
     */
    public boolean send(Record message) {
        MessageTypes.Encoded encoded = visitor.messageTypes.encode(message, MessageLimits.TO_SERVER.maxMessageBytes());
        if (isInCell()) {
            encoded.queueOn(visitor.link, visitor.visit);
        }
        return isInCell();
    }

    /** Chooses how other entities are shown, except those for which the server has chosen. It takes a round trip. */
    public void setRemoteMode(RemoteMode mode) {
        visitor.remoteMode = Builder.checkPreference(mode);
        if (isInCell()) {
            visitor.sendReady();
        }
    }

    /**
     * The secret with which a new client takes this one's place, while the server still holds it.
     *
     * @throws IllegalStateException before the handshake
     */
    public ReconnectTicket reconnectTicket() {
        return session().ticket();
    }

    /** A hash of the predicted entities as they are now, for tests of determinism. */
    public long predictedHash() {
        return stay().world().predictedHash();
    }

    /** The typical round trip of the last second or two. */
    public double roundTripMillis() {
        Stay stay = visitor.stay;
        return (stay == null
                        ? (double) visitor.link.acks().roundTripNs()
                        : stay.world().picture().roundTripNs())
                / 1e6;
    }

    /** How far four in five snapshots come early or late. 0 without a simulation, as are the two delays. */
    public double jitterMillis() {
        return visitor.stay == null ? 0 : visitor.stay.world().picture().jitterNs() / 1e6;
    }

    /** The share of the server's recent packets that did not arrive, from 0 to 100. */
    public double lossPercent() {
        return visitor.link.acks().incomingLoss() * 100;
    }

    /** How long this client's inputs wait on the server for their tick, as of the last snapshot. Never negative. */
    public double inputBufferMillis() {
        return visitor.stay == null ? 0 : visitor.stay.world().picture().inputWaitNs() / 1e6;
    }

    /** How long snapshots wait here before they are shown, as of the last one. Never negative. */
    public double interpolationDelayMillis() {
        return visitor.stay == null ? 0 : visitor.stay.world().picture().showDelayNs() / 1e6;
    }

    /** A total over the client's life. */
    public long count(Counter counter) {
        return tally.total(counter, endpoint.counters());
    }

    /** The largest packet so far, in either direction. It is never above 1,200. */
    public int maxPacketBytes() {
        return endpoint.counters().maxPacketBytes();
    }

    /** Says goodbye, which frees the slot, and closes the transport. In a callback, it does so as the poll ends. */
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
        try (transport) {
            endpoint.close(visitor.nowNs);
            visitor.endStay();
        }
    }

    private Stay stay() {
        if (visitor.stay == null) {
            throw new IllegalStateException("the client is not in a cell with a simulation: check hasSimulation first");
        }
        return visitor.stay;
    }

    private Session session() {
        Session session = endpoint.session();
        if (session == null) {
            throw new IllegalStateException("the client has not connected");
        }
        return session;
    }

    private final class Sessions implements ClientEndpoint.Listener {
        private final ClientListener listener;

        Sessions(ClientListener listener) {
            this.listener = listener;
        }

        @Override
        public void opened(Session session) {
            visitor.open(session);
        }

        @Override
        public void received(Session session, Bytes<?> payload, long nowNs) {
            visitor.link.receive(payload, nowNs);
        }

        @Override
        public void closed(DisconnectReason reason, String detail) {
            listener.onDisconnect(Client.this, reason, detail);
        }
    }

    /** The settings of a client. Get one from {@link Client#builder}. Each method refuses a value out of range at once. */
    public static final class Builder {
        private static final Duration MAX_EXTRAPOLATION = Duration.ofMillis(500);
        private static final double MAX_REACH_UNITS = 65_536;

        final Transport transport;
        ClientSettings settings = ClientSettings.DEFAULTS;
        MessageTypes messageTypes = MessageTypes.NONE;
        ClientListener listener = new ClientListener() {};
        RemoteMode remoteMode = RemoteMode.INTERPOLATE;
        ArtemisPlugin plugin = world -> {};
        GameLoader loader = (cellName, tickRateHz, setup) -> {
            throw new IllegalStateException("the client has no game: give it one with Builder.game");
        };

        private Duration maxExtrapolation = Duration.ofMillis(250);
        private double reachUnits = 192;
        private boolean forceRollback;

        private Builder(Transport transport) {
            this.transport = transport;
        }

        /** Sets the game of every cell that has a simulation. It must be declared as on the server. */
        public Builder game(Game game) {
            return gameLoader((cellName, tickRateHz, setup) -> game);
        }

        /** Builds each cell's game from what the server sends, in place of one {@link #game} for all. */
        public Builder gameLoader(GameLoader loader) {
            this.loader = loader;
            return this;
        }

        /** Adds ordinary Artemis systems, for rendering or sound, to each cell's world. It is set up anew for each. */
        public Builder plugin(ArtemisPlugin plugin) {
            this.plugin = plugin;
            return this;
        }

        /** Declares the game's messages, as on the server. */
        public Builder messages(MessageTypes types) {
            messageTypes = types;
            return this;
        }

        /** Sets the game's code on the client. */
        public Builder listener(ClientListener listener) {
            this.listener = listener;
            return this;
        }

        /** As {@link Client#setRemoteMode}. */
        public Builder remoteMode(RemoteMode mode) {
            remoteMode = checkPreference(mode);
            return this;
        }

        static RemoteMode checkPreference(RemoteMode mode) {
            if (mode == RemoteMode.PREDICT) {
                throw new IllegalArgumentException("only the server can choose PREDICT, with Cell.setRemoteMode");
            }
            return mode;
        }

        /** Sets the token for a server that has a key. */
        public Builder token(ConnectToken token) {
            settings = settings.withToken(token);
            return this;
        }

        /** Takes over the slot and the entity of an earlier client, with its {@link Client#reconnectTicket}. */
        public Builder reconnect(ReconnectTicket ticket) {
            settings = settings.withTicket(ticket);
            return this;
        }

        /** Sets how long to try to connect: a second to an hour, and 10 seconds by default. */
        public Builder connectTimeout(Duration limit) {
            settings = settings.withConnectTimeout(limit);
            return this;
        }

        /** Sets the silence after which the server is given up: a second to an hour, and 10 seconds by default. */
        public Builder timeout(Duration silence) {
            settings = settings.withTimeout(silence);
            return this;
        }

        /** Sets how long other entities move on when snapshots run out: up to 500 ms, and 250 by default. */
        public Builder maxExtrapolation(Duration limit) {
            maxExtrapolation = Cell.Builder.checked("extrapolation", limit, MAX_EXTRAPOLATION);
            return this;
        }

        /**
         * Sets how far from a predicted entity its systems look for others, 192 units by default. A replay sees the entities
         * within this reach where they stood when the tick was first predicted, and the rest where they stand now.
         */
        public Builder replayReach(double units) {
            if (!(units >= 0 && units <= MAX_REACH_UNITS)) {
                throw new IllegalArgumentException("the replay reach must be 0 to 65,536 units, not " + units);
            }
            reachUnits = units;
            return this;
        }

        /** For tests: rolls back on every snapshot, right or wrong. That changes nothing unless a system hides state. */
        public Builder forceRollback(boolean force) {
            forceRollback = force;
            return this;
        }

        /** Creates the client. It starts to connect at its first poll. */
        public Client build() {
            return new Client(this);
        }

        WorldOptions worldOptions() {
            return new WorldOptions(maxExtrapolation.toNanos(), (long) (reachUnits * Fixed.ONE), forceRollback);
        }
    }
}
