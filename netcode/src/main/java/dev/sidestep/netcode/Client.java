package dev.sidestep.netcode;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.Facade;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.ThreadGuard;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.link.MessageCodec;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.session.ClientEndpoint;
import dev.sidestep.netcode.internal.session.ClientSettings;
import dev.sidestep.netcode.internal.session.Ranges;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A player's end of the game. It sends input, predicts its own entity, and shows the others. It has no thread of its own:
 * each frame, set the {@link #controls}, call {@link #poll()}, and draw the {@link #view}. All callbacks arrive in that
 * call.
 *
 * <p><b>Threads.</b> A client, its view and its simulation are for one thread at a time. It may be built on one and polled
 * on another, if it is handed over safely. A call from another thread during a poll throws {@link IllegalStateException}.
 * The exceptions are {@link #hasSimulation} and {@link #controls}, which any thread may call.
 */
public final class Client extends Facade<ClientHooks> implements AutoCloseable {
    final Visitor visitor;

    private final Transport transport;
    private final ClientEndpoint endpoint;
    private final ThreadGuard guard;
    private final Polls polls;
    private final Tally tally = new Tally(null);
    private Optional<Disconnect> whyDisconnected = Optional.empty();
    private boolean closed;

    private Client(Builder options) {
        super(Internals.of(options));
        guard = Internals.of(options).guard;
        polls = new Polls(
                guard, "Client.poll", "another thread is polling this client: use it from one thread at a time");
        transport = options.transport;
        visitor = new Visitor(this, options, tally);
        endpoint = new ClientEndpoint(transport, options.settings, new Sessions());
    }

    /**
     * Starts on a client that connects over {@code transport}, and closes it in the end. That is a {@link
     * dev.sidestep.netcode.transport.UdpTransport#connect socket}, or {@link Server#connectLocally}.
     */
    public static Builder builder(Transport transport) {
        return new Builder(transport);
    }

    /** As {@link #poll(long)}, at {@link System#nanoTime}. */
    public void poll() {
        poll(System.nanoTime());
    }

    /**
     * Receives what has come, rolls back if the server disagrees, runs and sends the ticks that are due, and moves the
     * view on to this moment. Any frame rate works. After {@link #close} it does nothing.
     *
     * @param nowNs nanoseconds on a monotonic clock, such as a simulated one
     * @throws IllegalArgumentException if that is earlier than the last poll
     */
    public void poll(long nowNs) {
        polls.checkOutside();
        if (closed) {
            return;
        }
        polls.begin(nowNs);
        visitor.nowNs = nowNs;
        try {
            endpoint.receive(nowNs);
            visitor.advance();
            endpoint.maintain(nowNs);
        } finally {
            polls.end();
            if (closed) {
                shutDown();
            }
        }
    }

    /** Whether the client has joined a cell and is still connected. */
    public boolean isInCell() {
        guard.check("Client.isInCell");
        return visitor.isInCell();
    }

    /** True from the start, until the connection is refused or ends. The last state can still be drawn after that. */
    public boolean isOpen() {
        guard.check("Client.isOpen");
        return !endpoint.isClosed();
    }

    /** Why the connection was refused or has ended. Empty while the client {@link #isOpen}. */
    public Optional<Disconnect> whyDisconnected() {
        guard.check("Client.whyDisconnected");
        return whyDisconnected;
    }

    /**
     * The id that the server knows this client by, as {@link Connection#clientId} gives it.
     *
     * @throws IllegalStateException before the handshake
     */
    public long clientId() {
        guard.check("Client.clientId");
        return session().clientId();
    }

    /** The name of the cell that the client is in, or was in last. Empty until it has joined one. */
    public Optional<String> cellName() {
        guard.check("Client.cellName");
        return visitor.cellName;
    }

    /** Whether the client's cell has a simulation. Only then are there {@link #controls} and a {@link #view}. */
    public boolean hasSimulation() {
        return visitor.visit != null;
    }

    /**
     * The client's copy of the cell, for reading: predicted entities at the latest tick, and others slightly in the past.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public SimulationReader simulation() {
        guard.check("Client.simulation");
        return visit().simulation();
    }

    /**
     * Where the game puts the player's input. Each cell has its own.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public Controls controls() {
        Controls controls = visitor.controls;
        return controls != null ? controls : visit().controls();
    }

    /**
     * What to draw. Each cell has its own.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public View view() {
        guard.check("Client.view");
        return visit().view();
    }

    /** The entity that this client controls, or {@link Simulation#NO_ENTITY} while there is none. */
    public long avatar() {
        guard.check("Client.avatar");
        return visitor.visit == null
                ? Simulation.NO_ENTITY
                : visitor.visit.world().avatar();
    }

    /**
     * Sends a message to the cell's handler. A client sends at most 32 KiB or about 250 messages a second; more wait, and
     * with 1 MiB of reliable ones waiting it gives up as {@link DisconnectReason#TOO_SLOW}.
     *
     * @return false, with nothing sent, unless the client {@link #isInCell}
     * @throws IllegalArgumentException if its type is not declared, or it is above 64 KiB
     */
    public boolean send(Record message) {
        guard.check("Client.send");
        MessageCodec.Encoded encoded = visitor.messageTypes.encode(message, MessageLimits.TO_SERVER.maxMessageBytes());
        if (isInCell()) {
            encoded.queueOn(visitor.link, visitor.visitNumber);
        }
        return isInCell();
    }

    /**
     * Chooses how other entities are shown, except those for which the server has chosen. It takes a round trip.
     *
     * @throws IllegalArgumentException for {@link RemoteMode#PREDICT}, which only the server can choose
     */
    public void setRemoteMode(RemoteMode mode) {
        guard.check("Client.setRemoteMode");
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
        guard.check("Client.reconnectTicket");
        return session().ticket();
    }

    /** The typical round trip of the last second or two. */
    public double roundTripMillis() {
        guard.check("Client.roundTripMillis");
        Visit visit = visitor.visit;
        return (visit == null
                        ? (double) visitor.link.acks().roundTripNs()
                        : visit.world().picture().roundTripNs())
                / 1e6;
    }

    /** How far four in five snapshots come early or late. 0 without a simulation, as are the two delays. */
    public double jitterMillis() {
        guard.check("Client.jitterMillis");
        return visitor.visit == null ? 0 : visitor.visit.world().picture().jitterNs() / 1e6;
    }

    /** The share of the server's recent packets that did not arrive, from 0 to 100. */
    public double lossPercent() {
        guard.check("Client.lossPercent");
        return visitor.link.acks().incomingLoss() * 100;
    }

    /** How long this client's inputs wait on the server for their tick, as of the last snapshot. Never negative. */
    public double inputBufferMillis() {
        guard.check("Client.inputBufferMillis");
        return visitor.visit == null ? 0 : visitor.visit.world().picture().inputWaitNs() / 1e6;
    }

    /** How long snapshots wait here before they are shown, as of the last one. Never negative. */
    public double interpolationDelayMillis() {
        guard.check("Client.interpolationDelayMillis");
        return visitor.visit == null ? 0 : visitor.visit.world().picture().interpolationDelayNs() / 1e6;
    }

    /** A total over the client's life. */
    public long count(Counter counter) {
        guard.check("Client.count");
        return tally.total(counter, endpoint.counters());
    }

    /** Says goodbye, which frees the slot, and closes the transport. In a callback, it does so as the poll ends. */
    @Override
    public void close() {
        guard.check("Client.close");
        if (!closed) {
            closed = true;
            if (!polls.isRunning()) {
                shutDown();
            }
        }
    }

    private void shutDown() {
        try (transport) {
            endpoint.close(visitor.nowNs);
        } finally {
            visitor.endVisit();
        }
    }

    private Visit visit() {
        Visit visit = visitor.visit;
        if (visit == null) {
            throw new IllegalStateException(
                    polls.hasBegun()
                            ? "the client is not in a cell with a simulation: check hasSimulation first"
                            : "the client has never been polled: poll it until it hasSimulation");
        }
        return visit;
    }

    private Session session() {
        Session session = endpoint.session();
        if (session == null) {
            throw new IllegalStateException("the client has not connected");
        }
        return session;
    }

    private final class Sessions implements ClientEndpoint.Listener {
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
            Disconnect why = new Disconnect(reason, detail, visitor.failure);
            whyDisconnected = Optional.of(why);
            visitor.listener.onDisconnect(Client.this, why);
        }
    }

    /** The settings of a client. Get one from {@link Client#builder}. Each method refuses a value out of range at once. */
    public static final class Builder extends Facade<ClientHooks> {
        private static final Duration MAX_EXTRAPOLATION = Duration.ofMillis(500);
        private static final double MAX_REACH_UNITS = 65_536;

        final Transport transport;
        ClientSettings settings = ClientSettings.DEFAULTS;
        MessageCodec messageTypes = MessageCodec.NONE;
        Logger log = LoggerFactory.getLogger(Client.class);

        @Nullable
        ClientListener listener;

        RemoteMode remoteMode = RemoteMode.INTERPOLATE;
        BiConsumer<Client, WorldConfigurationBuilder> plugin = (client, world) -> {};
        GameLoader loader = cell -> {
            throw new IllegalStateException("the client has no game: give it one with Client.Builder.game");
        };

        private Duration maxExtrapolation = Duration.ofMillis(250);
        private double reachUnits = 192;
        private boolean isUsed;

        private Builder(Transport transport) {
            super(new ClientHooks());
            this.transport = transport;
        }

        /** Sets the game of every cell that has a simulation. It must be declared as on the server. */
        public Builder game(Game game) {
            return gameLoader(cell -> game);
        }

        /** Builds each cell's game from what the server sends, in place of one {@link #game} for all. */
        public Builder gameLoader(GameLoader loader) {
            this.loader = loader;
            return this;
        }

        /**
         * Adds ordinary Artemis systems, for rendering or sound, after those of earlier calls. The plugin runs anew for the
         * world of each cell. Its systems may keep the client, and use that cell's {@link Client#view} from {@link
         * ClientListener#onJoin} on. They run when the game calls {@code simulation().world().process()}.
         *
         * <pre>{@code
         * builder.plugin((client, world) -> world.with(new Renderer(client)));
         * }</pre>
         */
        public Builder plugin(BiConsumer<Client, WorldConfigurationBuilder> plugin) {
            this.plugin = this.plugin.andThen(plugin);
            return this;
        }

        /** Declares the game's messages, as on the server. */
        public Builder messages(MessageTypes types) {
            messageTypes = Internals.of(types);
            return this;
        }

        /**
         * Sets the game's code on the client.
         *
         * @throws IllegalStateException if there is one already
         */
        public Builder listener(ClientListener listener) {
            if (this.listener != null) {
                throw new IllegalStateException("the client has a listener already: let that one call the other");
            }
            this.listener = listener;
            return this;
        }

        /** Sets the first {@linkplain Client#setRemoteMode remote mode}, which is {@link RemoteMode#INTERPOLATE} by default. */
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

        /** Sets the token for a server that has a key. A local client needs none. */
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

        /** Sets the silence after which a remote server is given up: a second to an hour, and 10 seconds by default. */
        public Builder timeout(Duration silence) {
            settings = settings.withTimeout(silence);
            return this;
        }

        /** Sets how long other entities move on when snapshots run out: up to 500 ms, and 250 by default. */
        public Builder maxExtrapolation(Duration limit) {
            maxExtrapolation = Ranges.checked("extrapolation", limit, MAX_EXTRAPOLATION);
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

        /**
         * Creates the client. It starts to connect at its first poll.
         *
         * @throws IllegalArgumentException if the transport is one that listens
         * @throws IllegalStateException the second time, since a transport serves one client
         */
        public Client build() {
            if (isUsed) {
                throw new IllegalStateException("this builder has made its client: each needs a transport of its own");
            }
            isUsed = true;
            return new Client(this);
        }

        WorldOptions worldOptions() {
            return new WorldOptions(
                    maxExtrapolation.toNanos(), (long) (reachUnits * Fixed.ONE), Internals.of(this).forceRollback);
        }
    }
}
