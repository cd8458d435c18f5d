package dev.sidestep.netcode;

import dev.sidestep.ecs.FixedStepClock;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.InputBuffer;
import dev.sidestep.netcode.internal.server.InputInbox;
import dev.sidestep.netcode.internal.server.Replicator;
import dev.sidestep.netcode.internal.server.Rewinder;
import dev.sidestep.netcode.internal.server.Viewer;
import dev.sidestep.netcode.internal.server.WorldHistory;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.stats.Counter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The simulation of a cell that has one. {@link #tick} is the order of things in a server's tick. */
final class CellSimulation {
    /** After a stall the server makes up this much at once, and lets the rest go. */
    private static final double MAX_CATCH_UP_NS = 150e6;

    final Simulation simulation;
    final Cadence cadence;
    final WorldHistory history;
    final InputInbox inbox;
    final List<TickObserver> observers = new ArrayList<>();

    private final Cell cell;
    private final CellHandler handler;
    private final Engine engine;
    private final FixedStepClock clock;
    private final Replicator replicator;
    private final PastView past;
    private final double maxRewindTicks;
    private final @Nullable InterestRule interestRule;
    private boolean started;
    private boolean systemsAreUnreported;
    private long polledNs;

    /** The tick whose inputs are in place. Until its systems run, that is one more than the latest. */
    private long inputTick;

    CellSimulation(Cell cell, Game game, CellBuilder options) {
        this.cell = cell;
        handler = options.handler;
        interestRule = options.interestRule;
        cadence = Cadence.nearest(game.tickRateHz(), options.snapshotRateHz(game), options.startTick);
        maxRewindTicks = cadence.ticksOf((double) options.maxRewind.toNanos());
        simulation = Simulation.create(game);
        simulation.addEventListener(event -> {
            reportSystemsDone();
            handler.onEvent(cell, event);
        });
        engine = simulation.internal();
        engine.setTick(cadence.originTick());
        clock = new FixedStepClock(game, (int) Math.ceil(cadence.ticksOf(MAX_CATCH_UP_NS)));
        inbox = new InputInbox(engine);
        history = new WorldHistory(engine, cadence);
        replicator = new Replicator(history, options.interestRadius);
        past = new PastView(simulation, new Rewinder(history, engine));
    }

    Viewer newViewer(Peer peer, int visit) {
        InterestRule rule = interestRule;
        Viewer.Filter filter = rule == null ? null : (entity, isNear) -> rule.maySee(peer.connection, entity, isNear);
        return new Viewer(peer.link, peer.tally, visit, peer.choices, filter, engine.schema());
    }

    InputBuffer newInputBuffer(Tally tally) {
        return new InputBuffer(engine.schema(), cadence.tickRateHz(), tally);
    }

    /** Runs the ticks that are due, and returns how many. */
    int advance(long nowNs, Tally tally) {
        long droppedBefore = clock.droppedTicks();
        int due = clock.advance(started ? nowNs - polledNs : 0);
        started = true;
        polledNs = nowNs;
        tally.add(Counter.DROPPED_TICKS, clock.droppedTicks() - droppedBefore);
        for (int left = due - 1; left >= 0 && cell.isOpen(); left--) {
            tick(nowNs - (long) cadence.nanosOf(left + clock.blend()), nowNs);
            tally.increment(Counter.TICKS);
        }
        return due;
    }

    private void tick(long dueNs, long nowNs) {
        List<Connection> members = cell.members();
        inbox.drain();
        inputTick = engine.tick() + 1;
        for (int i = 0; i < members.size(); i++) {
            applyInput(members.get(i).peer, nowNs);
        }
        handler.beforeTick(cell);
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).beforeSystems();
        }
        systemsAreUnreported = true;
        simulation.tick();
        reportSystemsDone();
        handler.afterTick(cell);
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).afterTick();
        }
        if (history.recordTick()) {
            sendSnapshots(members, dueNs, nowNs);
            history.endFrame();
        }
    }

    /** A simulation delivers its events within its tick, so this comes with the first of them, if there is one. */
    private void reportSystemsDone() {
        for (int i = 0; systemsAreUnreported && i < observers.size(); i++) {
            observers.get(i).afterSystems();
        }
        systemsAreUnreported = false;
    }

    private void applyInput(Peer peer, long nowNs) {
        InputBuffer inputs = peer.inputs;
        if (inputs != null && inputs.advance(inputTick, nowNs)) {
            int row = engine.table().row(peer.choices.avatar);
            if (row != Table.NO_ROW) {
                engine.applyCommand(row, inputs.command());
            }
        }
    }

    private void sendSnapshots(List<Connection> members, long dueNs, long nowNs) {
        replicator.beginFrame();
        for (int i = 0; i < members.size(); i++) {
            Viewer viewer = members.get(i).peer.viewer;
            if (viewer != null) {
                replicator.serve(viewer, dueNs, nowNs);
            }
        }
    }

    PastView asSeenBy(Peer peer) {
        double claimedTicks = peer.inputs == null ? 0 : peer.inputs.viewDelayTicks();
        double ticksBack = Math.min(claimedTicks, maxRewindTicks) - (inputTick > engine.tick() ? 1 : 0);
        return past.point(peer.choices.avatar, ticksBack);
    }

    long nanosToNextTick(long nowNs) {
        return started ? Math.max(0, clock.nanosToNextTick() - (nowNs - polledNs)) : 0;
    }
}
