package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.SystemFailure;
import dev.sidestep.ecs.internal.guard.AccessGuard;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Declarations;
import dev.sidestep.netcode.internal.message.Message;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.message.TimedMessage;
import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.poll.PollGuard;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.session.endpoint.ClientEndpoint;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client behind its public face: it follows the server from cell to cell, and routes what comes to the current one. Each
 * stay in a cell is a numbered <em>visit</em>, and what bears another number is dropped.
 */
public final class ClientConnection implements ClientEndpoint.Listener {
    private static final int NO_VISIT = -1;

    public final PollGuard polls;
    public Optional<String> cellName = Optional.empty();

    private final Transport transport;
    private final ClientOptions options;
    private final ClientHooks hooks;
    private final ClientCallbacks callbacks;
    private final HeldFailures failures;
    private final Counters counters = new Counters(null);
    private final HeldMessages heldMessages = new HeldMessages();
    private final Link link;
    private final ClientEndpoint endpoint;
    private boolean simulatesRemotes;
    private int visit = NO_VISIT;
    private byte @Nullable [] setup;
    private long nowNs;
    private boolean closed;

    /** What the game's code threw, if that is why the client has left. */
    private @Nullable Throwable cause;

    public ClientConnection(
            Transport transport,
            ClientOptions options,
            ClientHooks hooks,
            ClientCallbacks callbacks,
            HeldFailures failures) {
        this.transport = transport;
        this.options = options;
        this.hooks = hooks;
        this.callbacks = callbacks;
        this.failures = failures;
        polls = new PollGuard(
                hooks.guard, "Client.poll", "another thread is polling this client: use it from one thread at a time");
        link = Link.ofClient(this::transmit, new PacketScratch(), counters);
        endpoint = new ClientEndpoint(transport, options.session(), this);
    }

    public void poll(long pollNs) {
        polls.checkOutside();
        if (closed) {
            return;
        }
        polls.begin(pollNs);
        nowNs = pollNs;
        try {
            endpoint.receive(nowNs);
            advanceWorld();
            deliverHeld(hooks.world == null ? Long.MAX_VALUE : hooks.world.shownTick);
            flush();
            endpoint.maintain(nowNs);
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
        polls.end();
        if (closed) {
            shutDown();
        }
        failures.rethrow();
    }

    /** A server can send state that makes a system throw, so that ends the connection and does not reach the caller. */
    private void advanceWorld() {
        ClientWorld world = hooks.world;
        if (world == null || !isInCell()) {
            return;
        }
        try {
            world.advance(nowNs);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            world.stop();
            String tick = "tick " + Internals.of(world.simulation).tick();
            fail(e instanceof SystemFailure ? String.valueOf(e.getMessage()) : tick + " failed: " + e, e);
        }
    }

    private void flush() {
        Session session = endpoint.session();
        CloseReason fault = link.fault();
        if (session != null && fault != null) {
            session.close(fault, false, nowNs);
        } else if (session != null && session.isOpen()) {
            link.flush(nowNs);
        }
    }

    private void transmit(byte[] payload, int lengthBytes, long sentNs) {
        try {
            session().send(payload, lengthBytes, sentNs);
        } catch (RuntimeException thrown) {
            failures.add(thrown);
        }
    }

    @Override
    public void opened(Session session) {}

    @Override
    public void received(Session session, byte[] packet, int offset, int lengthBytes, long receivedNs) {
        BitReader snapshot = link.receive(packet, offset, lengthBytes, receivedNs);
        if (snapshot != null) {
            link.settle(readSnapshot(snapshot, receivedNs), true, receivedNs);
        }
        for (Message message = link.pollMessage(); message != null && session.isOpen(); message = link.pollMessage()) {
            handle(message);
        }
    }

    private Verdict readSnapshot(BitReader in, long receivedNs) {
        ClientWorld world = hooks.world;
        if (in.readInt(Control.VISIT_BITS) != visit || world == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.ACCEPTED;
        }
        return world.receiveSnapshot(in, receivedNs);
    }

    @Override
    public void closed(DisconnectReason reason, String detail) {
        link.dropWaitingMessages();
        deliverHeld(Long.MAX_VALUE);
        callbacks.disconnected(new CloseReason(reason, detail), cause);
    }

    private void handle(Message message) {
        if (message.type == Control.SETUP) {
            setup = message.body;
        } else if (message.type == Control.ENTER) {
            // Messages that are held for a tick of the old cell would wait for ever.
            deliverHeld(Long.MAX_VALUE);
            enter(Control.ENTER_CODEC.decode(message.body), message.visit);
        } else if (message.type == Control.TIMED && TimedMessage.isSound(message)) {
            heldMessages.add(TimedMessage.unwrap(message));
        } else if (message.type == Control.PAUSE) {
            followPause(message);
        } else {
            deliver(message);
        }
    }

    private void followPause(Message message) {
        ClientWorld world = hooks.world;
        Control.Pause news = Control.PAUSE_CODEC.decode(message.body);
        if (world == null || news == null || message.visit != visit) {
            counters.increment(Counter.DROPPED_MESSAGES);
        } else {
            world.followPause(news, nowNs);
        }
    }

    private void deliverHeld(long shownTick) {
        for (Message message = heldMessages.poll(shownTick); message != null; message = heldMessages.poll(shownTick)) {
            deliver(message);
        }
    }

    private void deliver(Message message) {
        Record decoded = message.visit == visit ? options.messages().decode(message) : null;
        if (decoded == null) {
            counters.increment(Counter.DROPPED_MESSAGES);
        } else {
            callbacks.message(decoded);
        }
    }

    private void enter(Control.@Nullable Enter cell, int number) {
        byte[] cellSetup = setup;
        setup = null;
        if (cell == null || cellSetup == null || !isSound(cell)) {
            leave(DisconnectReason.PROTOCOL_VIOLATION, "the cell's description is malformed");
            return;
        }
        Game game;
        try {
            game = cell.tickRateHz() == 0 ? null : callbacks.load(cell, cellSetup);
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            fail("the cell could not be loaded: " + e.getMessage(), e);
            return;
        }
        String difference = Declarations.firstDifference(cell, options.messages(), game);
        if (difference != null) {
            options.log().warn("The client declares the game differently from the server, and leaves: {}", difference);
            leave(DisconnectReason.DIFFERENT_DECLARATIONS, difference);
        } else if (changeWorld(game, cell, number)) {
            visit = number;
            cellName = Optional.of(cell.cell());
            sendReady();
            callbacks.joined();
        }
    }

    private static boolean isSound(Control.Enter cell) {
        return cell.tickRateHz() == 0
                || (new Cadence(cell.tickRateHz(), cell.ticksPerSnapshot(), cell.originTick()).isValid()
                        && (cell.ticksPerInputPacket() == 1 || cell.ticksPerInputPacket() == 2));
    }

    /** Returns false if the game's code failed. */
    private boolean changeWorld(@Nullable Game game, Control.Enter cell, int number) {
        disposeWorld();
        link.setDeliveryListener(null);
        hooks.world = null;
        ClientWorld world = null;
        try {
            if (game != null) {
                Simulation simulation = Simulation.create(game, callbacks::configure);
                AccessGuard access = Internals.of(simulation).access();
                access.share(hooks.guard);
                access.refuseWrites("its state comes from the server");
                world = new ClientWorld(simulation, cell, number, options, hooks, link, callbacks, counters, nowNs);
            }
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            callbacks.worldChanged(null);
            fail("the cell's world could not be set up: " + e.getMessage(), e);
            return false;
        }
        callbacks.worldChanged(world);
        hooks.world = world;
        return true;
    }

    /** Lets the game's own Artemis systems release what they hold. */
    private void disposeWorld() {
        ClientWorld world = hooks.world;
        try {
            if (world != null) {
                world.simulation.world().dispose();
            }
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
    }

    public boolean isInCell() {
        return visit != NO_VISIT && !endpoint.isClosed();
    }

    public boolean isOpen() {
        return !endpoint.isClosed();
    }

    /** Returns false, with nothing sent, unless the client is in a cell. */
    public boolean send(Record message) {
        MessageCodec.Encoded encoded = options.messages().encode(message, MessageLimits.TO_SERVER.maxMessageBytes());
        if (isInCell()) {
            link.queue(encoded.forVisit(visit), encoded.reliable);
        }
        return isInCell();
    }

    public void setSimulatesRemotes(boolean simulates) {
        simulatesRemotes = simulates;
        if (isInCell()) {
            sendReady();
        }
    }

    private void sendReady() {
        link.queue(
                new Message(
                        Control.READY,
                        visit,
                        Control.READY_CODEC.encode(new Control.Ready(simulatesRemotes, options.localPlayers()))),
                true);
    }

    public Session session() {
        Session session = endpoint.session();
        if (session == null) {
            throw new IllegalStateException("the client has not connected");
        }
        return session;
    }

    public double roundTripNs() {
        ClientWorld world = hooks.world;
        double measuredNs = world != null && world.timelines.canPredict()
                ? world.timelines.roundTripNs()
                : link.quality().roundTripNs();
        return link.quality().reportedRoundTripNs(measuredNs, silenceNs(), nowNs);
    }

    public double loss() {
        return link.quality().reportedIncomingLoss(silenceNs());
    }

    private long silenceNs() {
        Session session = endpoint.session();
        return session == null ? 0 : session.silenceNs(nowNs);
    }

    public long count(Counter counter) {
        return counters.get(counter) + endpoint.counters().get(counter);
    }

    /** Shuts down now, or as the poll ends if one is running. */
    public void close() {
        if (!closed) {
            closed = true;
            if (!polls.isRunning()) {
                shutDown();
                failures.rethrow();
            }
        }
    }

    private void shutDown() {
        try (transport) {
            leave(DisconnectReason.LEFT, "");
            endpoint.close(nowNs);
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
        disposeWorld();
    }

    private void fail(String detail, Throwable thrown) {
        options.log().error("Game code failed on the client, which leaves", thrown);
        cause = thrown;
        leave(DisconnectReason.CLIENT_FAILED, detail);
    }

    /** Sends the messages that wait, and then says why. */
    private void leave(DisconnectReason reason, String detail) {
        Session session = endpoint.session();
        if (session != null && session.isOpen()) {
            session.close(new CloseReason(reason, detail), link.flushBeforeClose(nowNs), nowNs);
        }
    }
}
