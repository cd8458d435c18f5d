package dev.sidestep.netcode;

import com.artemis.ArtemisPlugin;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.client.Change;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.Misprediction;
import dev.sidestep.netcode.internal.client.SampleObserver;
import dev.sidestep.netcode.internal.client.SystemFailure;
import dev.sidestep.netcode.internal.client.WorldListener;
import dev.sidestep.netcode.internal.client.WorldOptions;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Message;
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
import org.jspecify.annotations.Nullable;

/** The client's side of a connection: it follows the server from cell to cell, and routes what comes to the current one. */
final class Visitor implements Link.Owner {
    private static final int NO_VISIT = -1;

    final Link link;
    final MessageTypes messageTypes;
    RemoteMode remoteMode;
    int visit = NO_VISIT;
    String cellName = "";
    long nowNs;

    @Nullable
    Stay stay;

    @Nullable
    SampleObserver sampleObserver;

    private final Client client;
    private final ClientListener listener;
    private final GameLoader loader;
    private final ArtemisPlugin plugin;
    private final WorldOptions worldOptions;
    private final Tally tally;
    private final View.Switches switches = new View.Switches();
    private @Nullable Session session;
    private byte @Nullable [] setup;

    Visitor(Client client, Client.Builder options, Tally tally) {
        this.client = client;
        this.tally = tally;
        listener = options.listener;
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
        return visit != NO_VISIT && session != null && session.isOpen();
    }

    void sendReady() {
        byte[] ready = Control.READY_CODEC.encode(new Control.Ready(remoteMode == RemoteMode.SIMULATE));
        link.queue(new Message(Control.READY, visit, ready), true);
    }

    void advance() {
        if (stay != null && isInCell()) {
            try {
                stay.world().advance(nowNs);
            } catch (SystemFailure failure) {
                leave(DisconnectReason.PROTOCOL_VIOLATION, String.valueOf(failure.getMessage()));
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
        if (in.readInt(Control.VISIT_BITS) != visit || stay == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.IGNORED;
        }
        return stay.world().receiveSnapshot(in, receivedNs);
    }

    @Override
    public void gamePacketAcknowledged(long tick) {
        if (stay != null) {
            stay.world().acknowledgeInput(tick);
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
            Record decoded = message.visit == visit ? messageTypes.decode(message) : null;
            if (decoded == null) {
                tally.increment(Counter.DROPPED_MESSAGES);
            } else {
                listener.onMessage(client, decoded);
            }
        }
    }

    private void enter(Control.@Nullable Enter cell, int newVisit) {
        byte[] cellSetup = setup;
        setup = null;
        if (cell == null || cellSetup == null || !isSound(cell)) {
            leave(DisconnectReason.PROTOCOL_VIOLATION, "the cell's description is malformed");
            return;
        }
        Game game;
        try {
            game = cell.tickRateHz() == 0 ? null : loader.load(cell.cell(), cell.tickRateHz(), cellSetup);
        } catch (RuntimeException e) {
            leave(DisconnectReason.PROTOCOL_VIOLATION, "the cell could not be loaded: " + e.getMessage());
            return;
        }
        String difference = firstDifference(cell, game);
        if (difference != null) {
            leave(DisconnectReason.DIFFERENT_DECLARATIONS, difference);
            return;
        }
        endStay();
        link.forgetGamePackets();
        stay = game == null ? null : beginStay(game, cell, newVisit);
        visit = newVisit;
        cellName = cell.cell();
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
        return Control.firstDifference(cell.declarations(), declared);
    }

    private Stay beginStay(Game game, Control.Enter cell, int newVisit) {
        Simulation simulation = Simulation.create(game, plugin);
        simulation.addEventListener(listener);
        Controls controls = new Controls(game);
        ClientWorld world = new ClientWorld(
                Internals.of(simulation),
                Internals.of(controls),
                cell,
                newVisit,
                worldOptions,
                link,
                new Relay(),
                tally,
                nowNs);
        world.observeSamples(sampleObserver);
        return new Stay(simulation, controls, world, new View(simulation, world.picture(), switches));
    }

    /** Lets the game's own Artemis systems release what they hold. */
    void endStay() {
        if (stay != null) {
            stay.simulation().world().dispose();
        }
    }

    private void leave(DisconnectReason reason, String detail) {
        if (session != null) {
            session.close(reason, detail, nowNs);
        }
    }

    private final class Relay implements WorldListener {
        private @Nullable Correction correction;

        @Override
        public void entityChanged(Change change, long entity) {
            switch (change) {
                case SPAWNED -> listener.onSpawn(client, entity);
                case DESPAWNED -> listener.onDespawn(client, entity);
                case ENTERED_VIEW -> listener.onEnterView(client, entity);
                case LEFT_VIEW -> listener.onLeaveView(client, entity);
                case TELEPORTED -> listener.onTeleport(client, entity);
            }
        }

        @Override
        public void avatarChanged(long entity) {
            listener.onAvatarChange(client, entity);
        }

        @Override
        public void beforeTick() {
            listener.beforeTick(client);
        }

        @Override
        public void afterTick() {
            listener.afterTick(client);
        }

        @Override
        public void corrected(Misprediction misprediction) {
            if (correction == null) {
                correction = new Correction(misprediction);
            }
            listener.onCorrection(client, correction);
        }
    }
}
