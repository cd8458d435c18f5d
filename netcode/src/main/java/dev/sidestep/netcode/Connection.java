package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Team;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.ecs.internal.schema.TeamLanes;
import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.server.ServerCell;
import dev.sidestep.netcode.internal.server.ServerConnection;
import dev.sidestep.netcode.internal.support.Ranges;
import dev.sidestep.netcode.internal.transport.LocalPeer;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.net.SocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client, as its server sees it. The same object serves through cell moves, address changes and reconnects. Use it on
 * one thread at a time, by the {@link Server}'s rule. Once it is closed, calls that would change something do nothing.
 */
public final class Connection {
    private static final int MIN_BYTES_PER_SECOND = 2000;

    private static final double MAX_PREDICTION_UNITS = 100_000;

    final ServerConnection connection;

    private final ThreadGuard guard;
    private @Nullable Object context;

    private Connection(ServerConnection connection) {
        this.connection = connection;
        guard = connection.server.guard;
    }

    /** The one object that stands for a connection. */
    static Connection of(ServerConnection connection) {
        if (connection.facade == null) {
            connection.facade = new Connection(connection);
        }
        return (Connection) connection.facade;
    }

    /**
     * The id in the client's token. Without one, the server counts remote clients up from 1 and local ones down from -1, so
     * keep small negative ids out of tokens.
     */
    public long clientId() {
        return connection.session.clientId();
    }

    /** A copy of the user data in the client's token; empty without one. */
    public byte[] userData() {
        guard.check("Connection.userData");
        return connection.session.userData();
    }

    /** Keeps an object of the game's own, such as an account, with the connection. It stays through moves and after the close. */
    public void setContext(@Nullable Object context) {
        guard.check("Connection.setContext");
        this.context = context;
    }

    /**
     * What {@link #setContext} was last given, or null. An {@code Optional} would allocate in a rule that runs every tick.
     *
     * @throws ClassCastException if it is not of this type
     */
    public <T> @Nullable T context(Class<T> type) {
        guard.check("Connection.context");
        return type.cast(context);
    }

    /**
     * The latest address at which the client has proved that it receives: over UDP or from a browser, an {@link java.net.InetSocketAddress}. It
     * may change during play. Empty for a {@linkplain Server#connectLocally local} client.
     */
    public Optional<SocketAddress> remoteAddress() {
        guard.check("Connection.remoteAddress");
        SocketAddress peer = connection.session.peer();
        return peer instanceof LocalPeer ? Optional.empty() : Optional.of(connection.server.transport.addressOf(peer));
    }

    /** Whether the client is still connected, or {@linkplain #isAway away}. */
    public boolean isOpen() {
        guard.check("Connection.isOpen");
        return connection.session.isOpen();
    }

    /** Whether the client has timed out, and its slot is held for the {@linkplain Server.Builder#gracePeriod grace period}. */
    public boolean isAway() {
        guard.check("Connection.isAway");
        return isOpen() && connection.session.isAway;
    }

    /** The cell that the client is in or is loading. Empty in {@link ServerListener#onConnect}, and once it has gone. */
    public Optional<Cell> cell() {
        guard.check("Connection.cell");
        return connection.cell == null ? Optional.empty() : Cell.of(connection.cell).present;
    }

    /**
     * Takes the client to another cell, in this poll or else the next. Messages that it sent to the old cell and that are still
     * on their way are dropped.
     *
     * @throws IllegalArgumentException if the cell is closed or belongs to another server
     */
    public void moveTo(Cell cell) {
        guard.check("Connection.moveTo");
        connection.requestMove(cell.cell);
    }

    /**
     * Gives the client an entity of its cell, or none for {@link Simulation#NO_ENTITY}. That entity takes the client's
     * input, and the client predicts it and whatever it spawns. It faces where the server has put it, and the keys that
     * were held on the entity before it are let go.
     *
     * @throws IllegalArgumentException if the entity does not exist, or another member controls it
     * @throws IllegalStateException if the client is not a member of a cell with a simulation
     */
    public void setAvatar(long entity) {
        setAvatar(0, entity);
    }

    /**
     * As {@link #setAvatar(long)}, for one of the client's {@link #localPlayers}, counted from 0. The client sees what is near
     * any of its avatars.
     */
    public void setAvatar(int player, long entity) {
        guard.check("Connection.setAvatar");
        ServerCell cell = connection.joinedCell("setAvatar");
        // Taking away an avatar that is not there is allowed even in a cell without a simulation.
        boolean staysWithout = avatar(player) == Simulation.NO_ENTITY && entity == Simulation.NO_ENTITY;
        if (cell != null && !staysWithout) {
            cell.simulated().ownership.setAvatar(connection, player, entity);
        }
    }

    /** The entity that the client's first player controls, or {@link Simulation#NO_ENTITY}. */
    public long avatar() {
        return avatar(0);
    }

    /**
     * The same for one of its {@link #localPlayers}, counted from 0.
     *
     * @throws IllegalArgumentException if it has no such player
     */
    public long avatar(int player) {
        guard.check("Connection.avatar");
        return connection.choices.avatars[Ranges.checkedPlayer(player, connection.choices.localPlayers)];
    }

    /**
     * How many players {@linkplain Client.Builder#localPlayers share the client}: 1 to 4, known from {@link CellHandler#onJoin}
     * on. It is the client's word, and the game need not give each an avatar.
     */
    public int localPlayers() {
        guard.check("Connection.localPlayers");
        return connection.choices.localPlayers;
    }

    /**
     * Sets whether the client owns an entity that is not its avatar. An owner sees the entity and what it spawns at any
     * distance, predicts them, and is sent their owner's fields. Several clients may own one entity, and it stays when they
     * leave.
     *
     * <p>What the client's own entities spawn is owned from the start. Give that up for something that has come to stay, such as
     * a placed mine: it is then drawn like anybody's, and no client predicts it for being near.
     *
     * @throws IllegalArgumentException if the entity does not exist, or an avatar is given up
     * @throws IllegalStateException if the client is not a member of a cell with a simulation, or owns 256 in this way already
     */
    public void setOwned(long entity, boolean owned) {
        guard.check("Connection.setOwned");
        ServerCell cell = connection.joinedCell("setOwned");
        if (cell != null) {
            cell.simulated().ownership.setOwned(connection.choices, entity, owned);
        }
    }

    /**
     * Sets whether the client is sent the fields and events that are for the owner of an entity and of what it spawns, while
     * it sees them. That suits a spectator who {@linkplain #lookFrom follows} a player. It fails as {@link #setOwned} does.
     */
    public void setSeesOwnerFields(long entity, boolean sees) {
        guard.check("Connection.setSeesOwnerFields");
        ServerCell cell = connection.joinedCell("setSeesOwnerFields");
        if (cell != null) {
            cell.simulated().ownership.setRevealed(connection.choices, entity, sees);
        }
    }

    /**
     * Puts the client on a {@link Team} until it leaves the cell, as a spectator or a player without an avatar needs. At 0,
     * as at first, it is on the team of each of its avatars.
     *
     * @throws IllegalArgumentException unless the number is 0 to 255
     * @throws IllegalStateException if the client is not a member of a cell
     */
    public void setTeam(int number) {
        guard.check("Connection.setTeam");
        if (number < 0 || number > TeamLanes.MAX_NUMBER) {
            throw new IllegalArgumentException(
                    "a team's number must be 0 to " + TeamLanes.MAX_NUMBER + ", not " + number);
        }
        if (connection.joinedCell("setTeam") != null) {
            connection.choices.team = number;
        }
    }

    /**
     * Sets this client's own {@linkplain Cell.Builder#predictionRadius prediction radius}, until it leaves the cell. At 0 it
     * predicts nothing for being near.
     *
     * @throws IllegalStateException if the client is not a member of a cell whose game is placed
     */
    public void setPredictionRadius(double units) {
        guard.check("Connection.setPredictionRadius");
        long radius = predictionRadiusOf(units);
        ServerCell cell = connection.joinedCell("setPredictionRadius");
        if (cell != null && radius != 0) {
            Cell.checkPlaced(cell.simulated().simulation.game(), "a prediction radius");
        }
        connection.choices.predictionRadius = radius;
    }

    static long predictionRadiusOf(double units) {
        if (!(units >= 0 && units <= MAX_PREDICTION_UNITS)) {
            throw new IllegalArgumentException("the prediction radius must be 0 to 100,000 units, not " + units);
        }
        return (long) (units * Fixed.ONE);
    }

    /** Measures the client's interest from another entity, as for a spectator. {@link Simulation#NO_ENTITY} ends that. */
    public void lookFrom(long entity) {
        guard.check("Connection.lookFrom");
        connection.choices.focus = entity;
    }

    /**
     * Sends a message in this poll, or else the next. A client with more than 4 MiB of reliable messages waiting is dropped as
     * {@link DisconnectReason#TOO_SLOW}.
     *
     * @return false, with nothing sent, if the connection is closed or {@linkplain #isAway away}
     * @throws IllegalArgumentException if its type is not declared, or it is above 1 MiB
     * @throws IllegalStateException if the client is in no cell yet
     */
    public boolean send(Record message) {
        guard.check("Connection.send");
        if (connection.cell == null && isOpen()) {
            throw new IllegalStateException(this + " is in no cell yet: send from onJoin on");
        }
        connection.send(connection.server.options.messages().encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES));
        return connection.isReachable();
    }

    /** Sets this client's {@linkplain Server.Builder#bandwidth budget for snapshots}: at least 2,000 bytes a second. */
    public void setBandwidth(int bytesPerSecond) {
        guard.check("Connection.setBandwidth");
        connection.choices.bytesPerSecond = checkBandwidth(bytesPerSecond);
    }

    static int checkBandwidth(int bytesPerSecond) {
        if (bytesPerSecond < MIN_BYTES_PER_SECOND) {
            throw new IllegalArgumentException("the bandwidth must be at least " + MIN_BYTES_PER_SECOND
                    + " bytes a second, not " + bytesPerSecond);
        }
        return bytesPerSecond;
    }

    /**
     * Disconnects the client, and tells it why in up to 200 bytes of text. Up to 72 KiB of the messages that it has not
     * acknowledged are sent first, a few times over if they are small. Each counts as 32 bytes at least. Any more are
     * dropped and counted.
     */
    public void kick(String why) {
        guard.check("Connection.kick");
        connection.close(DisconnectReason.KICKED, why);
    }

    /**
     * The smoothed round trip, which includes up to a tick that the client waits before it answers. While an answer is overdue,
     * it is the wait so far.
     */
    public double roundTripMillis() {
        guard.check("Connection.roundTripMillis");
        return connection.roundTripNs() / 1e6;
    }

    /**
     * The share of recent packets to this client that were lost, or that it could not use because others were lost or overtook
     * them, from 0 to 100. Silence raises it to 100.
     */
    public double lossPercent() {
        guard.check("Connection.lossPercent");
        return connection.loss() * 100;
    }

    /** A total for this client alone. */
    public long count(Counter counter) {
        guard.check("Connection.count");
        return connection.count(counter);
    }

    @Override
    public String toString() {
        return "client " + clientId();
    }
}
