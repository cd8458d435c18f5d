package dev.sidestep.netcode;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.ThreadGuard;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.Optional;

/**
 * A client, as its server sees it. The same object serves through cell moves, address changes and reconnects. Use it on
 * one thread at a time, by the {@link Server}'s rule. Once it is closed, calls that would change something do nothing.
 */
public final class Connection {
    private static final int MIN_BYTES_PER_SECOND = 2000;

    final Peer peer;

    private final ThreadGuard guard;

    Connection(Peer peer, ThreadGuard guard) {
        this.peer = peer;
        this.guard = guard;
    }

    /**
     * The id in the client's token. Without one, the server counts remote clients up from 1 and local ones down from -1, so
     * keep small negative ids out of tokens.
     */
    public long clientId() {
        return peer.session.clientId();
    }

    /** A copy of the user data in the client's token; empty without one. */
    public byte[] userData() {
        guard.check("Connection.userData");
        return peer.session.userData();
    }

    /** Whether the client is still connected. */
    public boolean isOpen() {
        guard.check("Connection.isOpen");
        return peer.session.isOpen();
    }

    /** The cell that the client is in or is loading. Empty in {@link ServerListener#onConnect}, and once it has gone. */
    public Optional<Cell> cell() {
        guard.check("Connection.cell");
        return peer.cell == null ? Optional.empty() : peer.cell.present;
    }

    /**
     * Takes the client to another cell, in this poll or else the next. Messages that it sent to the old cell and that are still
     * on their way are dropped.
     *
     * @throws IllegalArgumentException if the cell is closed or belongs to another server
     */
    public void moveTo(Cell cell) {
        guard.check("Connection.moveTo");
        peer.requestMove(cell);
    }

    /**
     * Gives the client an entity of its cell, or none for {@link Simulation#NO_ENTITY}. That entity takes the client's
     * input, and the client predicts it and whatever it spawns.
     *
     * @throws IllegalArgumentException if the entity does not exist, or another member controls it
     * @throws IllegalStateException if the client is not a member of a cell with a simulation
     */
    public void setAvatar(long entity) {
        guard.check("Connection.setAvatar");
        if (peer.cell != null && peer.isMember) {
            peer.cell.checkControllable(entity, this);
            peer.choices.avatar = entity;
        } else if (isOpen()) {
            throw new IllegalStateException(this + " has not joined a cell yet: call setAvatar from onJoin on");
        }
    }

    /** The entity that the client controls, or {@link Simulation#NO_ENTITY}. */
    public long avatar() {
        guard.check("Connection.avatar");
        return peer.choices.avatar;
    }

    /** Measures the client's interest from another entity, as for a spectator. {@link Simulation#NO_ENTITY} ends that. */
    public void lookFrom(long entity) {
        guard.check("Connection.lookFrom");
        peer.choices.focus = entity;
    }

    /**
     * Sends a message in this poll, or else the next. A client with more than 4 MiB of reliable messages waiting is dropped as
     * {@link DisconnectReason#TOO_SLOW}.
     *
     * @return false, with nothing sent, unless the connection {@link #isOpen}
     * @throws IllegalArgumentException if its type is not declared, or it is above 1 MiB
     * @throws IllegalStateException if the client is in no cell yet
     */
    public boolean send(Record message) {
        guard.check("Connection.send");
        if (peer.cell == null && isOpen()) {
            throw new IllegalStateException(this + " is in no cell yet: send from onJoin on");
        }
        peer.send(peer.messageTypes().encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES));
        return isOpen();
    }

    /** Sets this client's budget for snapshots, headers included: at least 2,000 bytes a second. */
    public void setBandwidth(int bytesPerSecond) {
        guard.check("Connection.setBandwidth");
        peer.choices.bytesPerSecond = checkBandwidth(bytesPerSecond);
    }

    static int checkBandwidth(int bytesPerSecond) {
        if (bytesPerSecond < MIN_BYTES_PER_SECOND) {
            throw new IllegalArgumentException("the bandwidth must be at least " + MIN_BYTES_PER_SECOND
                    + " bytes a second, not " + bytesPerSecond);
        }
        return bytesPerSecond;
    }

    /** Disconnects the client, and tells it why in up to 200 bytes of text. Messages that still wait are dropped. */
    public void kick(String why) {
        guard.check("Connection.kick");
        peer.close(DisconnectReason.KICKED, why);
    }

    /** The smoothed round trip, which includes up to a tick that the client waits before it answers. */
    public double roundTripMillis() {
        guard.check("Connection.roundTripMillis");
        return peer.link.acks().roundTripNs() / 1e6;
    }

    /** The share of recent packets to this client that did not arrive, from 0 to 100. */
    public double lossPercent() {
        guard.check("Connection.lossPercent");
        return peer.link.acks().outgoingLoss() * 100;
    }

    /** A total for this client alone. */
    public long count(Counter counter) {
        guard.check("Connection.count");
        return peer.tally.total(counter, peer.session.counters());
    }

    @Override
    public String toString() {
        return "client " + clientId();
    }
}
