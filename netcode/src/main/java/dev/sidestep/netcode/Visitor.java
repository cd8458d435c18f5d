package dev.sidestep.netcode;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Access;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.StepFailure;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Message;
import dev.sidestep.netcode.internal.link.MessageCodec;
import dev.sidestep.netcode.internal.link.MessageLimits;
import dev.sidestep.netcode.internal.link.PacketScratch;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The client's side of a connection: it follows the server from cell to cell, and routes what comes to the current one. */
final class Visitor implements Link.Owner {
    private static final int NO_VISIT = -1;

    final Link link;
    final MessageCodec messageTypes;
    final ClientListener listener;
    RemoteMode remoteMode;
    int visitNumber = NO_VISIT;
    Optional<String> cellName = Optional.empty();
    long nowNs;

    volatile @Nullable Visit visit;

    /** Those of the visit. They outlast it while the next is set up, so that a device's thread meets no gap. */
    volatile @Nullable Controls controls;

    /** What the game's code threw, if that is why the client has left. */
    @Nullable
    Throwable failure;

    private final Client client;
    private final ClientHooks hooks;
    private final Logger log;
    private final GameLoader loader;
    private final BiConsumer<Client, WorldConfigurationBuilder> plugin;
    private final WorldOptions worldOptions;
    private final Tally tally;
    private @Nullable Session session;
    private byte @Nullable [] setup;

    Visitor(Client client, Client.Builder options, Tally tally) {
        this.client = client;
        this.tally = tally;
        hooks = Internals.of(options);
        log = options.log;
        listener = options.listener == null ? new ClientListener() {} : options.listener;
        loader = options.loader;
        plugin = options.plugin;
        worldOptions = options.worldOptions();
        messageTypes = options.messageTypes;
        remoteMode = options.remoteMode;
        Link.Outlet outlet = (payload, sentNs) -> {
            if (session != null) {
                session.send(payload, sentNs);
            }
        };
        link = new Link(outlet, this, MessageLimits.TO_SERVER, MessageLimits.TO_CLIENT, new PacketScratch(), tally);
    }

    void open(Session opened) {
        session = opened;
    }

    boolean isInCell() {
        return visitNumber != NO_VISIT && session != null && session.isOpen();
    }

    void sendReady() {
        byte[] ready = Control.READY_CODEC.encode(new Control.Ready(remoteMode == RemoteMode.SIMULATE));
        link.queue(new Message(Control.READY, visitNumber, ready), true);
    }

    void advance() {
        if (visit != null && isInCell()) {
            try {
                visit.world().advance(nowNs);
            } catch (StepFailure stopped) {
                fail(String.valueOf(stopped.getMessage()), Objects.requireNonNull(stopped.getCause()));
            }
        }
        if (link.isBackedUp()) {
            leave(DisconnectReason.TOO_SLOW, "");
        } else if (link.isBroken()) {
            leave(DisconnectReason.PROTOCOL_VIOLATION, "a message was above the limit");
        } else {
            link.flush(nowNs);
        }
    }

    @Override
    public Verdict gamePacket(BitReader in, long receivedNs) {
        if (in.readInt(Control.VISIT_BITS) != visitNumber || visit == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.IGNORED;
        }
        return visit.world().receiveSnapshot(in, receivedNs);
    }

    @Override
    public void gamePacketAcknowledged(long tick) {
        if (visit != null) {
            visit.world().acknowledgeInput(tick);
        }
    }

    @Override
    public void message(Message message) {
        if (session == null || !session.isOpen()) {
            return;
        }
        if (message.type == Control.SETUP) {
            setup = message.body;
        } else if (message.type == Control.ENTER) {
            enter(Control.ENTER_CODEC.decode(message.body), message.visit);
        } else {
            Record decoded = message.visit == visitNumber ? messageTypes.decode(message) : null;
            if (decoded == null) {
                tally.increment(Counter.DROPPED_MESSAGES);
            } else {
                listener.onMessage(client, decoded);
            }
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
            game = cell.tickRateHz() == 0 ? null : loader.load(new Description(cell, cellSetup));
        } catch (RuntimeException e) {
            fail("the cell could not be loaded: " + e.getMessage(), e);
            return;
        }
        String difference = firstDifference(cell, game);
        if (difference != null) {
            log.warn("The client declares the game differently from the server, and leaves: {}", difference);
            leave(DisconnectReason.DIFFERENT_DECLARATIONS, difference);
            return;
        }
        endVisit();
        link.forgetGamePackets();
        visit = null;
        hooks.world = null;
        try {
            Visit next = game == null ? null : beginVisit(game, cell, number);
            visit = next;
            controls = next == null ? null : next.controls();
        } catch (RuntimeException e) {
            controls = null;
            fail("the cell's world could not be set up: " + e.getMessage(), e);
            return;
        }
        visitNumber = number;
        cellName = Optional.of(cell.cell());
        sendReady();
        listener.onJoin(client);
    }

    private static boolean isSound(Control.Enter cell) {
        return cell.tickRateHz() == 0
                || (new Cadence(cell.tickRateHz(), cell.ticksPerFrame(), cell.originTick()).isValid()
                        && cell.frame() >= cell.originTick()
                        && cell.frame() - cell.originTick() <= Cadence.MAX_TICK >> 8);
    }

    private @Nullable String firstDifference(Control.Enter cell, @Nullable Game game) {
        List<Declared> declared = new ArrayList<>(messageTypes.declarations());
        if (game != null) {
            if (game.tickRateHz() != cell.tickRateHz()) {
                return "the tick rate is " + cell.tickRateHz() + " Hz on the server and " + game.tickRateHz() + " here";
            }
            declared.addAll(Control.declarationsOf(Internals.of(game)));
        }
        String difference = Control.firstDifference(cell.declarations(), declared);
        return difference == null || game == null
                ? difference
                : difference
                        + Control.rangesOf(Internals.of(game), difference)
                                .map(ranges -> "; the client has " + ranges)
                                .orElse("");
    }

    private Visit beginVisit(Game game, Control.Enter cell, int number) {
        Simulation simulation = Simulation.create(game, world -> plugin.accept(client, world));
        Relay relay = new Relay(client, listener);
        simulation.addEventListener(relay);
        Access access = Internals.of(simulation).access();
        access.share(hooks.guard);
        access.refuseWrites("its state comes from the server");
        Controls controls = new Controls(game);
        ClientWorld world = new ClientWorld(
                Internals.of(simulation),
                Internals.of(controls),
                cell,
                number,
                worldOptions,
                link,
                relay,
                tally,
                nowNs);
        world.observeSamples(hooks.sampleObserver);
        hooks.world = world;
        return new Visit(simulation, controls, world, new View(simulation, world.picture(), hooks));
    }

    /** Lets the game's own Artemis systems release what they hold. */
    void endVisit() {
        if (visit != null) {
            visit.simulation().world().dispose();
        }
    }

    private void fail(String detail, Throwable thrown) {
        log.error("Game code failed on the client, which leaves", thrown);
        failure = thrown;
        leave(DisconnectReason.CLIENT_FAILED, detail);
    }

    private void leave(DisconnectReason reason, String detail) {
        if (session != null) {
            session.close(reason, detail, nowNs);
        }
    }

    private static final class Description implements CellDescription {
        private final Control.Enter cell;
        private final byte[] setup;

        Description(Control.Enter cell, byte[] setup) {
            this.cell = cell;
            this.setup = setup;
        }

        @Override
        public String cellName() {
            return cell.cell();
        }

        @Override
        public int tickRateHz() {
            return cell.tickRateHz();
        }

        @Override
        public byte[] setup() {
            return setup.clone();
        }
    }
}
