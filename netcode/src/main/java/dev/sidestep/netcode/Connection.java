package dev.sidestep.netcode;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import org.jspecify.annotations.Nullable;

/**
 * A client, as its server sees it. The same object serves through cell moves, address changes and reconnects. Use it on
 * the polling thread only. Once it is closed, calls that would change something do nothing.
 */
public final class Connection {
    /** The smallest bandwidth budget. */
    public static final int MIN_BYTES_PER_SECOND = 2000;

    final Peer peer;

    Connection(Peer peer) {
        this.peer = peer;
    }

    /** The id in the client's token, or else a number that the server counts up from 1. */
    public long clientId() {
        return peer.session.clientId();
    }

    /** A copy of the user data in the client's token; empty without one. */
    public byte[] userData() {
        return peer.session.userData();
    }

    /** Whether the client is still connected. */
    public boolean isOpen() {
        return peer.session.isOpen();
    }

    /** The cell that the client is in or is loading, or null if there is none. */
    public @Nullable Cell cell() {
        return peer.cell;
    }

    /**
     * Takes the client to another cell, before this poll ends. Messages that it sent to the old cell and that are still
     * on their way are dropped.
     *
     * @throws IllegalArgumentException if the cell is closed or belongs to another server
     */
    public void moveTo(Cell cell) {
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
        if (peer.cell != null && peer.isMember) {
            peer.cell.checkControllable(entity, this);
            peer.choices.avatar = entity;
        } else if (isOpen()) {
            throw new IllegalStateException(this + " has not joined a cell yet: call setAvatar from onJoin on");
        }
    }

    /** The entity that the client controls, or {@link Simulation#NO_ENTITY}. */
    public long avatar() {
        return peer.choices.avatar;
    }

    /** Measures the client's interest from another entity, as for a spectator. {@link Simulation#NO_ENTITY} ends that. */
    public void lookFrom(long entity) {
        peer.choices.focus = entity;
    }

    /**
     * Sends a message before this poll ends. A client with more than 4 MiB of reliable messages waiting is dropped as
     * {@link DisconnectReason#TOO_SLOW}.
     *
     * @throws IllegalArgumentException if its type is not declared, or it is above 1 MiB
     * @throws IllegalStateException if the client is in no cell yet
     */
    public void send(Record message) {
        if (peer.cell == null && isOpen()) {
            throw new IllegalStateException(this + " is in no cell yet: send from onJoin on");
        }
        peer.send(peer.messageTypes().encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES));
    }

    /** Sets this client's budget for snapshots, headers included: at least {@link #MIN_BYTES_PER_SECOND}. */
    public void setBandwidth(int bytesPerSecond) {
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
        peer.close(DisconnectReason.KICKED, why);
    }

    /** The smoothed round trip, which includes up to a tick that the client waits before it answers. */
    public double roundTripMillis() {
        return peer.link.acks().roundTripNs() / 1e6;
    }

    /** The share of recent packets to this client that did not arrive, from 0 to 100. */
    public double lossPercent() {
        return peer.link.acks().outgoingLoss() * 100;
    }

    /** A total for this client alone. */
    public long count(Counter counter) {
        return peer.tally.total(counter, peer.session.counters());
    }

    @Override
    public String toString() {
        return "client " + clientId();
    }
}
