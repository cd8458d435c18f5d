package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.LinkQuality;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Message;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.message.TimedMessage;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.server.input.CommandBuffer;
import dev.sidestep.netcode.internal.server.interest.InterestSet;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import dev.sidestep.netcode.internal.server.snapshot.Viewer;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of one connection: it routes what the client sends to the client's cell, and takes the client in and out
 * of cells. Each stay in a cell is a numbered <em>visit</em>, and what bears another number is dropped.
 */
public final class ServerConnection {
    private static final int VISIT_MASK = (1 << Control.VISIT_BITS) - 1;

    public final Session session;
    public final ServerCore server;
    public final ViewerChoices choices = new ViewerChoices();

    /** The public object that stands for this one. */
    public @Nullable Object facade;

    /** The cell that the client is in or is loading. */
    public @Nullable ServerCell cell;

    final Counters counters;
    Link link;
    int visit = VISIT_MASK - 1;

    /** Present from when it has been invited to a cell with a simulation. */
    @Nullable
    Cadence cadence;

    // Present from when it has loaded that cell.
    @Nullable
    Viewer viewer;

    @Nullable
    CommandBuffer commands;

    /** What it knew as of its last snapshot in this cell. It outlasts a reconnect, for lag compensation. */
    @Nullable
    InterestSet interest;

    @Nullable
    CloseReason closeReason;

    @Nullable
    Throwable closeCause;

    private @Nullable ServerCell destination;

    /** Whether the cell's handler has been told of it. */
    private boolean isMember;

    private boolean hasLoaded;
    private boolean isBusy;

    ServerConnection(ServerCore server, Session session) {
        this.server = server;
        this.session = session;
        counters = new Counters(server.counters);
        choices.bytesPerSecond = server.options.bytesPerSecond();
        link = Link.ofServer(this::transmit, server.scratch, counters);
    }

    /** A transport that throws for one client must not fail that client's cell. */
    private void transmit(byte[] payload, int lengthBytes, long nowNs) {
        try {
            session.send(payload, lengthBytes, nowNs);
        } catch (RuntimeException thrown) {
            server.failures.add(thrown);
        }
    }

    void receive(byte[] packet, int offset, int lengthBytes, long nowNs) {
        BitReader input = link.receive(packet, offset, lengthBytes, nowNs);
        if (input != null) {
            link.settleInput(readInput(input, nowNs), nowNs);
        } else {
            for (Message message = link.pollMessage(); message != null; message = link.pollMessage()) {
                handle(message);
            }
        }
        if (link.needsAttention()) {
            becomeBusy();
        }
    }

    private Verdict readInput(BitReader in, long nowNs) {
        CellSimulation simulation = cell == null ? null : cell.simulation;
        if (in.readInt(Control.VISIT_BITS) != visit || !hasLoaded || simulation == null || commands == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.ACCEPTED;
        }
        return commands.read(in, simulation.nextTick(), simulation.withoutPauses(nowNs));
    }

    private void handle(Message message) {
        ServerCell in = cell;
        Record decoded = null;
        if (in != null && in.isOpen() && message.visit == visit && session.isOpen()) {
            decoded = message.type == Control.READY
                    ? Control.READY_CODEC.decode(message.body)
                    : server.options.messages().decode(message);
        }
        if (in != null && decoded instanceof Control.Ready ready) {
            loaded(in, ready);
        } else if (in != null && decoded != null && isMember) {
            in.deliver(this, decoded);
        } else {
            counters.increment(Counter.DROPPED_MESSAGES);
        }
    }

    private void loaded(ServerCell in, Control.Ready ready) {
        choices.simulatesRemotes = ready.simulatesRemotes() && in.options.allowsSimulating;
        if (hasLoaded) {
            return;
        }
        if (in.simulation != null && ready.localPlayers() > in.simulation.maxLocalPlayers()) {
            close(DisconnectReason.PROTOCOL_VIOLATION, "the inputs of its local players do not fit a command");
            return;
        }
        if (isMember && ready.localPlayers() != choices.localPlayers) {
            close(
                    DisconnectReason.DIFFERENT_DECLARATIONS,
                    "a client that reconnects must have its " + choices.localPlayers + " local players");
            return;
        }
        hasLoaded = true;
        choices.localPlayers = ready.localPlayers();
        if (in.simulation != null) {
            in.simulation.startServing(this);
            listWorkingSets(Objects.requireNonNull(viewer), Objects.requireNonNull(commands));
        }
        if (isMember) {
            in.rejoin(this);
        } else {
            isMember = true;
            in.add(this);
        }
    }

    private void listWorkingSets(Viewer newViewer, CommandBuffer newCommands) {
        WorkingSet receiving = session.receiving.add(this);
        session.channel.listIn(receiving, newViewer.workingSet.add(this, session));
        link.listReceiving(receiving);
        newCommands.listIn(receiving);
    }

    public void requestMove(ServerCell to) {
        if (to.server != server || !to.isOpen()) {
            throw new IllegalArgumentException(to + " is " + (to.isOpen() ? "another server's" : "closed"));
        }
        destination = to;
        server.connections.settleLater(this);
    }

    boolean isMoving() {
        return destination != null;
    }

    /** Carries out a move or a close. That waits until now because game code asks for it while cells are mid-step. */
    void settle() {
        ServerCell to = destination;
        destination = null;
        if (closeReason != null || (to != null && to.isOpen())) {
            leave();
        }
        if (closeReason == null && to != null && to.isOpen()) {
            enter(to);
        }
    }

    private void leave() {
        endMembership();
        cell = null;
    }

    void enter(ServerCell to) {
        cell = to;
        choices.predictionRadius = to.options.predictionRadius;
        beginVisit(to);
    }

    void endMembership() {
        if (cell != null && isMember) {
            cell.remove(this);
        }
        endVisit();
        isMember = false;
        commands = null;
        interest = null;
        choices.leaveCell();
    }

    /** A new client has taken over the session. It knows nothing, but it keeps its place and its entity. */
    void resume() {
        forgetClient();
        if (cell != null) {
            beginVisit(cell);
        }
    }

    /** The client has timed out. It keeps its place and its entity, but is sent nothing. */
    void goAway() {
        forgetClient();
        if (cell != null && isMember) {
            cell.markAway(this);
        }
    }

    private void forgetClient() {
        link.dropWaitingMessages();
        link = Link.ofServer(this::transmit, server.scratch, counters);
        endVisit();
    }

    /** Whether there is a client to send to. */
    public boolean isReachable() {
        return session.isOpen() && !session.isAway;
    }

    private void beginVisit(ServerCell to) {
        if (session.isAway) {
            return;
        }
        visit = (visit + 1) & VISIT_MASK;
        cadence = to.simulation == null ? null : to.simulation.replicator.reserve();
        sendControl(Control.SETUP, to.hooks.setup, true);
        sendControl(Control.ENTER, Control.ENTER_CODEC.encode(to.invitation(cadence)), true);
        if (to.simulation != null) {
            to.simulation.pause.tellNewcomer(this);
        }
    }

    void sendControl(int type, byte[] body, boolean isReliable) {
        if (isReachable()) {
            link.queue(new Message(type, visit, body), isReliable);
            becomeBusy();
        }
    }

    private void endVisit() {
        if (cell != null && cell.simulation != null && cadence != null) {
            cell.simulation.replicator.release(cadence, viewer);
        }
        link.setDeliveryListener(null);
        session.receiving = new WorkingSet();
        cadence = null;
        viewer = null;
        hasLoaded = false;
    }

    /** The cell that it is a member of, for a call that changes its place there. Null if the connection is closed. */
    public @Nullable ServerCell joinedCell(String call) {
        if ((cell == null || !isMember) && session.isOpen()) {
            throw new IllegalStateException(this + " has not joined a cell yet: call " + call + " from onJoin on");
        }
        return isMember ? cell : null;
    }

    public void send(MessageCodec.Encoded message) {
        if (isReachable()) {
            CellSimulation simulation = message.isInStep && cell != null ? cell.simulation : null;
            Message plain = message.forVisit(visit);
            link.queue(
                    simulation == null ? plain : TimedMessage.wrap(plain, simulation.nextRecordedTick()),
                    message.reliable);
            becomeBusy();
        }
    }

    private void becomeBusy() {
        if (!isBusy) {
            isBusy = true;
            server.connections.flushUntilIdle(this);
        }
    }

    /** Returns whether there is still something to send, or to repeat. */
    boolean flush(long nowNs) {
        CloseReason fault = link.fault();
        if (fault != null) {
            session.close(fault, false, nowNs);
        } else if (session.isOpen()) {
            link.flush(nowNs);
        }
        isBusy = session.isOpen() && !link.isIdle();
        return isBusy;
    }

    /** Sends the messages that wait, and then says why. */
    public void close(DisconnectReason reason, String detail) {
        if (session.isOpen()) {
            session.close(new CloseReason(reason, detail), link.flushBeforeClose(server.nowNs), server.nowNs);
        }
    }

    void ended(CloseReason why) {
        closeReason = why;
        closeCause = cell != null && why.reason() == DisconnectReason.CELL_FAILED ? cell.failure : null;
        link.dropWaitingMessages();
    }

    public double roundTripNs() {
        LinkQuality quality = link.quality();
        return quality.reportedRoundTripNs(quality.roundTripNs(), session.silenceNs(server.nowNs), server.nowNs);
    }

    public double loss() {
        return link.quality().reportedOutgoingLoss(session.silenceNs(server.nowNs), server.nowNs);
    }

    public long count(Counter counter) {
        return counters.get(counter) + session.counters().get(counter);
    }

    @Override
    public String toString() {
        return session.toString();
    }
}
