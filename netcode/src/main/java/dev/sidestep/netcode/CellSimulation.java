package dev.sidestep.netcode;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.FixedStepClock;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.server.CellHooks;
import dev.sidestep.netcode.internal.server.InputBuffer;
import dev.sidestep.netcode.internal.server.InputInbox;
import dev.sidestep.netcode.internal.server.Replicator;
import dev.sidestep.netcode.internal.server.Rewinder;
import dev.sidestep.netcode.internal.server.TickObserver;
import dev.sidestep.netcode.internal.server.Viewer;
import dev.sidestep.netcode.internal.server.WorldHistory;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import java.util.ArrayList;
import java.util.List;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/**
 * The simulation of a cell that has one. A tick is {@link #beginTick}, {@link #runSystems}, {@link #endTick},
 * {@link #recordHistory} and {@link #publish}.
 */
final class CellSimulation {
    /** After a stall the server makes up this much at once, and lets the rest go. */
    private static final double MAX_CATCH_UP_NS = 150e6;

    final Simulation simulation;
    final Cadence cadence;
    final WorldHistory history;
    final InputInbox inbox;
    final List<TickObserver> observers;

    // Made once, since a method reference for each tick would allocate.
    final Runnable beginTick = this::beginTick;
    final Runnable endTick = this::endTick;
    final Runnable publish = this::publish;

    private final Cell cell;
    private final CellHandler handler;
    private final Engine engine;
    private final FixedStepClock clock;
    private final Replicator replicator;
    private final PastView past;
    private final double maxRewindTicks;
    private final @Nullable InterestRule interestRule;
    private final List<Viewer> viewers = new ArrayList<>();
    private @Nullable Throwable thrownOnCrew;
    private boolean isFrame;
    private int dueTicks;
    private boolean started;
    private long polledNs;

    /** The tick whose inputs are in place. Until its systems run, that is one more than the latest. */
    private long inputTick;

    CellSimulation(Cell cell, Game game, Cell.Builder options) {
        this.cell = cell;
        CellHooks hooks = Internals.of(options);
        observers = hooks.observers;
        handler = cell.handler;
        interestRule = options.interestRule;
        cadence = Cadence.nearest(game.tickRateHz(), options.snapshotRateHz(game), hooks.startTick);
        hooks.ticksPerFrame = cadence.ticksPerFrame();
        maxRewindTicks = cadence.ticksOf((double) options.maxRewind.toNanos());
        simulation = Simulation.create(game);
        simulation.addEventListener(event -> handler.onEvent(cell, event));
        engine = Internals.of(simulation);
        engine.access().share(hooks.guard);
        engine.access().refuseSteps("its cell steps it");
        engine.setTick(cadence.originTick());
        clock = new FixedStepClock(game.tickRateHz(), (int) Math.ceil(cadence.ticksOf(MAX_CATCH_UP_NS)));
        inbox = new InputInbox(engine);
        history = new WorldHistory(engine, cadence);
        replicator = new Replicator(history, options.interestRadius, options.server.crew);
        past = new PastView(simulation, new Rewinder(history, engine), hooks.guard);
    }

    Viewer newViewer(Peer peer, int visit) {
        InterestRule rule = interestRule;
        InterestRule.Sighting sighting = new InterestRule.Sighting(peer.connection);
        Viewer.Filter filter = rule == null ? null : (entity, isNear) -> rule.maySee(sighting.of(entity, isNear));
        return new Viewer(peer.link, peer.tally, visit, peer.choices, filter, engine.schema());
    }

    InputBuffer newInputBuffer(Tally tally) {
        return new InputBuffer(engine.schema(), cadence.tickRateHz(), tally);
    }

    /** Finds how many ticks are due, and returns how many more were and have been dropped. */
    long advanceClock(long nowNs) {
        long droppedBefore = clock.droppedTicks();
        dueTicks = clock.advance(started ? nowNs - polledNs : 0);
        started = true;
        polledNs = nowNs;
        return clock.droppedTicks() - droppedBefore;
    }

    boolean isDue() {
        return dueTicks > 0;
    }

    private void beginTick() {
        List<Connection> members = cell.members();
        dueTicks--;
        inbox.drain();
        inputTick = engine.tick() + 1;
        for (int i = 0; i < members.size(); i++) {
            applyInput(members.get(i).peer);
        }
        handler.beforeTick(cell);
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).beforeSystems();
        }
    }

    /** May run on any thread, so a failure waits for {@link #endTick}. */
    void runSystems() {
        try {
            engine.stepAll();
        } catch (Throwable thrown) {
            thrownOnCrew = thrown;
        }
    }

    private void endTick() {
        rethrowFromCrew();
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).afterSystems();
        }
        engine.ledger().deliverFinal(engine.tick(), engine.tickEvents());
        handler.afterTick(cell);
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).afterTick();
        }
    }

    /** May run on any thread, so a failure waits for {@link #publish}. */
    void recordHistory() {
        try {
            isFrame = history.recordTick();
        } catch (Throwable thrown) {
            thrownOnCrew = thrown;
        }
    }

    private void publish() {
        rethrowFromCrew();
        if (isFrame) {
            sendSnapshots();
            history.endFrame();
        }
    }

    private void rethrowFromCrew() {
        if (thrownOnCrew != null) {
            LangUtil.rethrowUnchecked(thrownOnCrew);
        }
    }

    private void applyInput(Peer peer) {
        InputBuffer inputs = peer.inputs;
        if (inputs != null && inputs.advance(inputTick, polledNs)) {
            int row = engine.table().row(peer.choices.avatar);
            if (row != Table.NO_ROW) {
                engine.applyCommand(row, inputs.command());
            }
        }
    }

    private void sendSnapshots() {
        List<Connection> members = cell.members();
        for (int i = 0; i < members.size(); i++) {
            Viewer viewer = members.get(i).peer.viewer;
            if (viewer != null) {
                viewers.add(viewer);
            }
        }
        replicator.serve(viewers, polledNs - (long) cadence.nanosOf(dueTicks + clock.blend()), polledNs);
        viewers.clear();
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
