package dev.sidestep.netcode;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.Facade;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.netcode.internal.client.ClientConnection;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.ClientOptions;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.LocalPlayers;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.session.endpoint.ClientSettings;
import dev.sidestep.netcode.internal.support.Ranges;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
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
    private final ClientConnection connection;
    private final ClientListenerAdapter adapter;
    private final ClientHooks hooks;
    private final ThreadGuard guard;
    private final int localPlayers;

    private Client(Builder builder) {
        super(Internals.of(builder));
        hooks = Internals.of(builder);
        guard = hooks.guard;
        localPlayers = builder.localPlayers;
        HeldFailures failures = new HeldFailures();
        adapter = new ClientListenerAdapter(this, builder, failures);
        connection = new ClientConnection(builder.transport, builder.options(), hooks, adapter, failures);
        connection.setSimulatesRemotes(builder.remoteMode == RemoteMode.SIMULATE);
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
        connection.poll(nowNs);
    }

    /** Whether the client has joined a cell and is still connected. */
    public boolean isInCell() {
        guard.check("Client.isInCell");
        return connection.isInCell();
    }

    /** Whether the server has {@linkplain Cell#setPaused paused} the client's cell. No tick runs then, and the view stands still. */
    public boolean isPaused() {
        guard.check("Client.isPaused");
        return hooks.world != null && world().pause.isPaused();
    }

    /** True from the start, until the connection is refused or ends. The last state can still be drawn after that. */
    public boolean isOpen() {
        guard.check("Client.isOpen");
        return connection.isOpen();
    }

    /** Why the connection was refused or has ended. Empty while the client {@link #isOpen}. */
    public Optional<Disconnect> whyDisconnected() {
        guard.check("Client.whyDisconnected");
        return adapter.whyDisconnected;
    }

    /**
     * The id that the server knows this client by, as {@link Connection#clientId} gives it.
     *
     * @throws IllegalStateException before the handshake
     */
    public long clientId() {
        guard.check("Client.clientId");
        return connection.session().clientId();
    }

    /** The name of the cell that the client is in, or was in last. Empty until it has joined one. */
    public Optional<String> cellName() {
        guard.check("Client.cellName");
        return connection.cellName;
    }

    /** Whether the client's cell has a simulation. Only then are there {@link #controls} and a {@link #view}. */
    public boolean hasSimulation() {
        return hooks.world != null;
    }

    /**
     * The client's copy of the cell, for reading: predicted entities at the latest tick, and others slightly in the past.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public SimulationReader simulation() {
        guard.check("Client.simulation");
        return world().simulation;
    }

    /**
     * Where the game puts the player's input. Each cell has its own.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public Controls controls() {
        return controls(0);
    }

    /**
     * The same for one of the {@linkplain Builder#localPlayers local players}, counted from 0.
     *
     * @throws IllegalArgumentException if there is no such player
     */
    public Controls controls(int player) {
        LocalPlayers players = adapter.players;
        return (players != null ? players : world().players).controls(Ranges.checkedPlayer(player, localPlayers));
    }

    /**
     * What to draw. Each cell has its own.
     *
     * @throws IllegalStateException unless it {@link #hasSimulation}
     */
    public View view() {
        guard.check("Client.view");
        world();
        return Objects.requireNonNull(adapter.view);
    }

    /** The entity that this client controls, or {@link Simulation#NO_ENTITY} while there is none. */
    public long avatar() {
        return avatar(0);
    }

    /**
     * The same for one of the {@linkplain Builder#localPlayers local players}, counted from 0.
     *
     * @throws IllegalArgumentException if there is no such player
     */
    public long avatar(int player) {
        guard.check("Client.avatar");
        Ranges.checkedPlayer(player, localPlayers);
        return hooks.world == null ? Simulation.NO_ENTITY : world().players.avatar(player);
    }

    /**
     * Sends a message to the cell's handler. A client sends at most 32 KiB or about 1,000 messages a second; more wait, and
     * with 1 MiB of reliable ones waiting it gives up as {@link DisconnectReason#TOO_SLOW}.
     *
     * @return false, with nothing sent, unless the client {@link #isInCell}
     * @throws IllegalArgumentException if its type is not declared, or it is above 64 KiB
     */
    public boolean send(Record message) {
        guard.check("Client.send");
        return connection.send(message);
    }

    /**
     * Chooses how other entities are shown, except those for which the server has chosen. It takes a round trip, and a
     * cell {@linkplain Cell.Builder#allowSimulating may forbid} simulating.
     *
     * @throws IllegalArgumentException for {@link RemoteMode#PREDICT}, which only the server can choose
     */
    public void setRemoteMode(RemoteMode mode) {
        guard.check("Client.setRemoteMode");
        connection.setSimulatesRemotes(Builder.checkPreference(mode) == RemoteMode.SIMULATE);
    }

    /**
     * The secret with which a new client takes this one's place, while the server still holds it.
     *
     * @throws IllegalStateException before the handshake
     */
    public ReconnectTicket reconnectTicket() {
        guard.check("Client.reconnectTicket");
        return connection.session().ticket();
    }

    /** The typical round trip of the last second or two. While an answer is overdue, it is the wait so far. */
    public double roundTripMillis() {
        guard.check("Client.roundTripMillis");
        return connection.roundTripNs() / 1e6;
    }

    /** How far four in five snapshots come early or late. 0 without a simulation, as are the two delays. */
    public double jitterMillis() {
        guard.check("Client.jitterMillis");
        return hooks.world == null ? 0 : world().timelines.jitterNs() / 1e6;
    }

    /** The share of the server's recent packets that did not arrive, from 0 to 100. Silence raises it to 100. */
    public double lossPercent() {
        guard.check("Client.lossPercent");
        return connection.loss() * 100;
    }

    /** How long this client's inputs wait on the server for their tick, as of the last snapshot. Never negative. */
    public double inputBufferMillis() {
        guard.check("Client.inputBufferMillis");
        return hooks.world == null ? 0 : world().timelines.inputWaitNs() / 1e6;
    }

    /** How long snapshots wait here before they are shown, as of the last one. Never negative. */
    public double interpolationDelayMillis() {
        guard.check("Client.interpolationDelayMillis");
        return hooks.world == null ? 0 : world().timelines.interpolationDelayNs() / 1e6;
    }

    /** A total over the client's life. */
    public long count(Counter counter) {
        guard.check("Client.count");
        return connection.count(counter);
    }

    /**
     * Says goodbye, which frees the slot, and closes the transport. In a callback, it does so as the poll ends. Up to 72 KiB of
     * the messages that the server has not acknowledged are sent first, a few times over if they are small. Each counts as 32
     * bytes at least. Any more are dropped and counted.
     */
    @Override
    public void close() {
        guard.check("Client.close");
        connection.close();
    }

    private ClientWorld world() {
        ClientWorld world = hooks.world;
        if (world == null) {
            throw new IllegalStateException(
                    connection.polls.hasBegun()
                            ? "the client is not in a cell with a simulation: check hasSimulation first"
                            : "the client has never been polled: poll it until it hasSimulation");
        }
        return world;
    }

    /** The settings of a client. Get one from {@link Client#builder}. Each method refuses a value out of range at once. */
    public static final class Builder extends Facade<ClientHooks> {
        private static final Duration MAX_EXTRAPOLATION = Duration.ofMillis(500);
        private static final double MAX_REACH_UNITS = 65_536;
        private static final int MAX_INPUT_DELAY_TICKS = 16;

        final Transport transport;
        ClientSettings settings = ClientSettings.DEFAULTS;
        MessageCodec messageTypes = MessageCodec.NONE;
        Logger log = LoggerFactory.getLogger(Client.class);

        @Nullable
        ClientListener listener;

        RemoteMode remoteMode = RemoteMode.INTERPOLATE;
        BiConsumer<Client, WorldConfigurationBuilder> plugin = (client, world) -> {};
        GameLoader loader = cell -> {
            throw new IllegalStateException(
                    "the client has no game: give it one with Client.Builder.game or gameLoader");
        };

        private Duration maxExtrapolation = Duration.ofMillis(250);
        private double reachUnits = 192;
        private int localPlayers = 1;
        private int inputDelayTicks;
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
         * Sets how many players share the client, as on a split screen: 1 to 4, and 1 by default. Each has its own controls and
         * {@linkplain Connection#setAvatar(int, long) avatar}, and all are predicted together. They have at most 64 input fields
         * among them.
         */
        public Builder localPlayers(int count) {
            Ranges.check("the number of local players", count, Control.MAX_LOCAL_PLAYERS);
            localPlayers = count;
            return this;
        }

        /**
         * Has input take effect this many ticks after it is given: 0 to 16, and 0 by default. The client then predicts that much
         * less far, so its guesses at others are better. It takes no more of the delay than its round trip has a use for.
         */
        public Builder inputDelayTicks(int ticks) {
            if (ticks < 0 || ticks > MAX_INPUT_DELAY_TICKS) {
                throw new IllegalArgumentException(
                        "the input delay must be 0 to " + MAX_INPUT_DELAY_TICKS + " ticks, not " + ticks);
            }
            inputDelayTicks = ticks;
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

        private ClientOptions options() {
            long reach = (long) (reachUnits * Fixed.ONE);
            return new ClientOptions(
                    settings, messageTypes, maxExtrapolation.toNanos(), reach, localPlayers, inputDelayTicks, log);
        }
    }
}
