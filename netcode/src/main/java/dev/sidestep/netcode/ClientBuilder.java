package dev.sidestep.netcode;

import com.artemis.ArtemisPlugin;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.session.ClientSettings;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;

/** The settings of a client. Get one from {@link Client#builder}. Each method refuses a value out of range at once. */
public final class ClientBuilder {
    private static final Duration MAX_EXTRAPOLATION = Duration.ofMillis(500);
    private static final double MAX_REACH_UNITS = 65_536;

    final Transport transport;
    ClientSettings settings = ClientSettings.DEFAULTS;
    MessageTypes messageTypes = MessageTypes.NONE;
    ClientListener listener = new ClientListener() {};
    RemoteMode remoteMode = RemoteMode.INTERPOLATE;
    ArtemisPlugin plugin = world -> {};
    GameLoader loader = (cellName, tickRateHz, setup) -> {
        throw new IllegalStateException("the client has no game: give it one with ClientBuilder.game");
    };

    private Duration maxExtrapolation = Duration.ofMillis(250);
    private double reachUnits = 192;
    private boolean forceRollback;

    ClientBuilder(Transport transport) {
        this.transport = transport;
    }

    /** Sets the game of every cell that has a simulation. It must be declared as on the server. */
    public ClientBuilder game(Game game) {
        return gameLoader((cellName, tickRateHz, setup) -> game);
    }

    /** Builds each cell's game from what the server sends, in place of one {@link #game} for all. */
    public ClientBuilder gameLoader(GameLoader loader) {
        this.loader = loader;
        return this;
    }

    /** Adds ordinary Artemis systems, for rendering or sound, to each cell's world. It is set up anew for each. */
    public ClientBuilder plugin(ArtemisPlugin plugin) {
        this.plugin = plugin;
        return this;
    }

    /** Declares the game's messages, as on the server. */
    public ClientBuilder messages(MessageTypes types) {
        messageTypes = types;
        return this;
    }

    /** Sets the game's code on the client. */
    public ClientBuilder listener(ClientListener listener) {
        this.listener = listener;
        return this;
    }

    /** As {@link Client#setRemoteMode}. */
    public ClientBuilder remoteMode(RemoteMode mode) {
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
    public ClientBuilder token(ConnectToken token) {
        settings = settings.withToken(token);
        return this;
    }

    /** Takes over the slot and the entity of an earlier client, with its {@link Client#reconnectTicket}. */
    public ClientBuilder reconnect(ReconnectTicket ticket) {
        settings = settings.withTicket(ticket);
        return this;
    }

    /** Sets how long to try to connect: a second to an hour, and 10 seconds by default. */
    public ClientBuilder connectTimeout(Duration limit) {
        settings = settings.withConnectTimeout(limit);
        return this;
    }

    /** Sets the silence after which the server is given up: a second to an hour, and 10 seconds by default. */
    public ClientBuilder timeout(Duration silence) {
        settings = settings.withTimeout(silence);
        return this;
    }

    /** Sets how long other entities move on when snapshots run out: up to 500 ms, and 250 by default. */
    public ClientBuilder maxExtrapolation(Duration limit) {
        maxExtrapolation = CellBuilder.checked("extrapolation", limit, MAX_EXTRAPOLATION);
        return this;
    }

    /**
     * Sets how far from a predicted entity its systems look for others, 192 units by default. A replay sees the entities
     * within this reach where they stood when the tick was first predicted, and the rest where they stand now.
     */
    public ClientBuilder replayReach(double units) {
        if (!(units >= 0 && units <= MAX_REACH_UNITS)) {
            throw new IllegalArgumentException("the replay reach must be 0 to 65,536 units, not " + units);
        }
        reachUnits = units;
        return this;
    }

    /** For tests: rolls back on every snapshot, right or wrong. That changes nothing unless a system hides state. */
    public ClientBuilder forceRollback(boolean force) {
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
