package dev.sidestep.netcode;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.session.ClientEndpoint;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.security.DisconnectReason;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.stats.Counter;
import dev.sidestep.netcode.transport.Transport;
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

    Client(ClientBuilder options) {
        transport = options.transport;
        visitor = new Visitor(this, options, tally);
        endpoint = new ClientEndpoint(transport, options.settings, new Sessions(options.listener));
    }

    /** Starts on a client that connects over {@code transport}, and closes it in the end. */
    public static ClientBuilder builder(Transport transport) {
        return new ClientBuilder(transport);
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
    public boolean isConnected() {
        return visitor.isInCell();
    }

    /** Whether the connection was refused or has ended. The last state can still be drawn. */
    public boolean isDisconnected() {
        return endpoint.isClosed();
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
     * @return false, with nothing sent, unless the client {@link #isConnected}
     * @throws IllegalArgumentException if its type is not declared, or it is above 64 KiB
     */
    public boolean send(Record message) {
        MessageTypes.Encoded encoded = visitor.messageTypes.encode(message, MessageLimits.TO_SERVER.maxMessageBytes());
        if (isConnected()) {
            encoded.queueOn(visitor.link, visitor.visit);
        }
        return isConnected();
    }

    /** Chooses how other entities are shown, except those for which the server has chosen. It takes a round trip. */
    public void setRemoteMode(RemoteMode mode) {
        visitor.remoteMode = ClientBuilder.checkPreference(mode);
        if (isConnected()) {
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
}
