package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Message;
import dev.sidestep.netcode.internal.link.MessageCodec;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.server.InputBuffer;
import dev.sidestep.netcode.internal.server.Viewer;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of one {@link Connection}: it routes what the client sends to the client's cell, and takes the client
 * in and out of cells. Each stay in a cell is a numbered <em>visit</em>, and what bears another number is dropped.
 */
final class Peer implements Link.Owner {
    private static final int VISIT_MASK = (1 << Control.VISIT_BITS) - 1;

    final Connection connection;
    final Session session;
    final Tally tally;
    final Viewer.Choices choices = new Viewer.Choices();
    Link link;

    @Nullable
    Cell cell;

    /** Whether the cell's handler has been told of it. */
    boolean isMember;

    // Present from when the client has loaded a cell with a simulation.
    @Nullable
    Viewer viewer;

    @Nullable
    InputBuffer inputs;

    @Nullable
    Disconnect closedFor;

    private final Server server;
    private @Nullable Cell destination;
    private int visit = VISIT_MASK - 1;
    private boolean hasLoaded;
    private boolean isBusy;

    Peer(Server server, Session session, Tally tally, int bytesPerSecond) {
        this.server = server;
        this.session = session;
        this.tally = tally;
        connection = new Connection(this, server.guard);
        choices.bytesPerSecond = bytesPerSecond;
        link = newLink();
    }

    private Link newLink() {
        return new Link(session::send, this, MessageLimits.TO_CLIENT, MessageLimits.TO_SERVER, server.scratch, tally);
    }

    MessageCodec messageTypes() {
        return server.messageTypes;
    }

    void requestMove(Cell to) {
        if (to.server != server || !to.isOpen()) {
            throw new IllegalArgumentException(to + " is " + (to.isOpen() ? "another server's" : "closed"));
        }
        destination = to;
        server.reception.attendTo(this);
    }

    boolean isMoving() {
        return destination != null;
    }

    /** Carries out a move or a close. That waits until now because game code asks for it while cells are mid-step. */
    void settle() {
        Cell to = destination;
        destination = null;
        if (closedFor != null || (to != null && to.isOpen())) {
            leave();
        }
        if (closedFor == null && to != null && to.isOpen()) {
            cell = to;
            beginVisit(to);
        }
    }

    private void leave() {
        if (cell != null && isMember) {
            cell.remove(connection);
        }
        cell = null;
        isMember = false;
        viewer = null;
        inputs = null;
        choices.avatar = 0;
        choices.focus = 0;
    }

    /** A new client has taken over the session. It knows nothing, but it keeps its place and its entity. */
    void resume() {
        link = newLink();
        if (cell != null) {
            beginVisit(cell);
        }
    }

    private void beginVisit(Cell to) {
        visit = (visit + 1) & VISIT_MASK;
        hasLoaded = false;
        viewer = null;
        link.forgetGamePackets();
        link.queue(new Message(Control.SETUP, visit, to.setup), true);
        link.queue(new Message(Control.ENTER, visit, Control.ENTER_CODEC.encode(to.invitation())), true);
        becomeBusy();
    }

    void send(MessageCodec.Encoded message) {
        if (session.isOpen()) {
            message.queueOn(link, visit);
            becomeBusy();
        }
    }

    void receive(Bytes<?> payload, long nowNs) {
        link.receive(payload, nowNs);
        if (link.owesAck() || link.isBroken()) {
            becomeBusy();
        }
    }

    private void becomeBusy() {
        if (!isBusy) {
            isBusy = true;
            server.reception.flushUntilIdle(this);
        }
    }

    /** Returns whether there is still something to send, or to repeat. */
    boolean flush(long nowNs) {
        if (link.isBackedUp()) {
            close(DisconnectReason.TOO_SLOW, "");
        } else if (link.isBroken()) {
            close(DisconnectReason.PROTOCOL_VIOLATION, "a message was above the limit");
        } else {
            link.flush(nowNs);
        }
        isBusy = session.isOpen() && !link.isIdle();
        return isBusy;
    }

    void close(DisconnectReason reason, String detail) {
        session.close(reason, detail, server.nowNs);
    }

    @Override
    public Verdict gamePacket(BitReader in, long nowNs) {
        CellSimulation simulation = cell == null ? null : cell.simulation;
        if (in.readInt(Control.VISIT_BITS) != visit || !hasLoaded || simulation == null || inputs == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.IGNORED;
        }
        return simulation.inbox.read(in, inputs, nowNs);
    }

    @Override
    public void gamePacketAcknowledged(long frame) {
        if (viewer != null) {
            viewer.acknowledge(frame);
        }
    }

    @Override
    public void message(Message message) {
        Cell in = cell;
        boolean isCurrent = in != null && in.isOpen() && message.visit == visit && session.isOpen();
        Record decoded = null;
        if (isCurrent) {
            decoded = message.type == Control.READY
                    ? Control.READY_CODEC.decode(message.body)
                    : server.messageTypes.decode(message);
        }
        if (in != null && decoded instanceof Control.Ready ready) {
            loaded(in, ready);
        } else if (in != null && decoded != null && isMember) {
            in.deliver(connection, decoded);
        } else {
            tally.increment(Counter.DROPPED_MESSAGES);
        }
    }

    private void loaded(Cell in, Control.Ready ready) {
        choices.simulatesRemotes = ready.simulatesRemotes();
        if (hasLoaded) {
            return;
        }
        hasLoaded = true;
        if (in.simulation != null) {
            viewer = in.simulation.newViewer(this, visit);
            inputs = inputs == null ? in.simulation.newInputBuffer(tally) : inputs;
        }
        if (isMember) {
            in.rejoin(connection);
        } else {
            isMember = true;
            in.add(connection);
        }
    }
}
