package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.decode.SnapshotReader;
import dev.sidestep.netcode.internal.client.interpolation.RemoteEntities;
import dev.sidestep.netcode.internal.client.prediction.Outcome;
import dev.sidestep.netcode.internal.client.prediction.Prediction;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.client.time.InterpolationMeter;
import dev.sidestep.netcode.internal.client.time.Timelines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.SampleLayouts;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;

/** A client's copy of one cell. {@link #advance} lists the steps of a poll, in order: reconcile, predict and show. */
public final class ClientWorld {
    /** Underruns are not counted for this long after prediction starts, while the timelines find their margins. */
    private static final long SETTLING_NS = 1_000_000_000;

    public final Simulation simulation;
    public final LocalPlayers players;
    public final RenderState renderState;
    public final Timelines timelines;
    public final SnapshotReader snapshots;
    public final Prediction prediction;
    public Control.Pause pause = Control.Pause.NEVER;

    private final Engine engine;
    private final Cadence cadence;
    private final Link link;
    private final ClientHooks hooks;
    private final WorldListener listener;
    private final Counters counters;
    private final RemoteEntities remotes;
    private final DrawnPlaceWriter drawnPlaces;
    private final InputSender inputSender;
    private final EventFlow events;
    private final InterpolationMeter interpolationMeter;

    private boolean hasNewSnapshot;
    private long ackedNumber;
    private long ackedSentNs;
    private boolean isAckTimed;
    private boolean predicting;
    private long startedNs;

    /** The tick of the latest command. With an input delay it is ahead of the latest that has been predicted. */
    private long commandTick;

    /** Every entity is shown as of this tick or a later one. */
    long shownTick = Long.MIN_VALUE;

    public ClientWorld(
            Simulation simulation,
            Control.Enter cell,
            int visit,
            ClientOptions options,
            ClientHooks hooks,
            Link link,
            WorldListener listener,
            Counters counters,
            long nowNs) {
        this.simulation = simulation;
        this.hooks = hooks;
        this.link = link;
        this.listener = listener;
        this.counters = counters;
        simulation.addEventListener(listener);
        engine = Internals.of(simulation);
        Schema schema = engine.schema();
        cadence = new Cadence(cell.tickRateHz(), cell.ticksPerSnapshot(), cell.originTick());
        double maxExtrapolationTicks = cadence.ticksOf((double) options.maxExtrapolationNs());
        CommandCodec commandCodec = new CommandCodec(schema, options.localPlayers());
        Replicas replicas = new Replicas(cadence.historySnapshots());
        snapshots = new SnapshotReader(cadence, new SampleLayouts(schema, cadence), replicas, counters);
        timelines =
                new Timelines(cadence, link.quality(), cell, options.inputDelayTicks(), maxExtrapolationTicks, nowNs);
        renderState = new RenderState(engine, cadence, replicas, timelines);
        engine.setAudiences(renderState::audienceOf);
        prediction =
                new Prediction(engine, commandCodec, renderState, snapshots.forwarded, options.replayReach(), counters);
        players = new LocalPlayers(simulation, commandCodec, prediction.avatars);
        remotes = new RemoteEntities(engine, renderState, maxExtrapolationTicks, counters);
        drawnPlaces = new DrawnPlaceWriter(engine, renderState, snapshots);
        inputSender = new InputSender(
                link, visit, commandCodec, prediction.inputs, drawnPlaces, cadence, cell.ticksPerInputPacket());
        events = new EventFlow(engine.ledger(), schema, cadence, counters);
        interpolationMeter = new InterpolationMeter(counters);
    }

    public Verdict receiveSnapshot(BitReader in, long nowNs) {
        Verdict verdict = snapshots.read(in, hooks.sampleObserver);
        if (verdict != Verdict.ACCEPTED || snapshots.isBetweenSnapshots) {
            return verdict;
        }
        interpolationMeter.arrived(snapshots.snapshot, nowNs);
        if (snapshots.snapshot == snapshots.newestSnapshot) {
            hasNewSnapshot = true;
            ackedNumber = link.ackedNumber();
            isAckTimed = link.isAckTimed();
            ackedSentNs = link.ackedSentNs();
            if (snapshots.hasAvatarInPacket() && prediction.contradictsAnAvatar(snapshots.snapshot)) {
                counters.increment(Counter.AVATAR_CORRECTIONS);
            }
        }
        return verdict;
    }

    /** Takes the length of each finished pause out of the client's clocks, as the server did, so that their lead is unchanged. */
    void followPause(Control.Pause news, long nowNs) {
        if (news.changes() <= pause.changes()) {
            return;
        }
        if (news.totalNs() > pause.totalNs() && timelines.canPredict()) {
            interpolationMeter.skip(timelines.skip(news.totalNs() - pause.totalNs(), nowNs), nowNs);
            // An unprocessed snapshot may be from before or after the pause, so it cannot time the uplink.
            isAckTimed = false;
        }
        pause = news;
    }

    /** Does the work of one poll, after its packets have been received. If a system throws, call {@link #stop}. */
    public void advance(long nowNs) {
        if (pause.isPaused() || timelines.isAheadOf(nowNs)) {
            return;
        }
        timelines.beginPoll(nowNs);
        if (hasNewSnapshot) {
            timelines.measureDownlink(snapshots.newestSnapshot);
            if (isAckTimed) {
                timelines.measureUplink(snapshots.newestSnapshot, snapshots.holdTicks, ackedNumber, ackedSentNs);
            }
        }
        if (!timelines.canPredict()) {
            hasNewSnapshot = false;
            return;
        }
        events.dueTime = timelines.interpolationTarget(snapshots.isRateHalved);
        reconcile(nowNs);
        // Predict before the frame advances, so that a command's view delay is that of the frame the player saw.
        predict(nowNs);
        prediction.findDistantWrites();
        show(nowNs);
    }

    /** Leaves a world whose systems have failed so that it can still be drawn, though not advanced. */
    void stop() {
        prediction.stop();
        announce();
    }

    private void reconcile(long nowNs) {
        long snapshotTick = cadence.tickOf(snapshots.newestSnapshot);
        double snapshotTime = cadence.timeOfSnapshot(snapshots.newestSnapshot);
        boolean isBehindServer = !predicting || snapshotTick > commandTick;
        boolean isSteady =
                timelines.advancePredicted(snapshotTime, snapshotTime + prediction.capacityTicks - 1, isBehindServer);
        // An input delay leaves little lead, which an early snapshot can overtake.
        while (isSteady && engine.tick() < snapshotTick) {
            tick();
        }
        boolean isNew = hasNewSnapshot;
        hasNewSnapshot = false;
        if (isNew) {
            players.findAvatars(renderState.replicas);
        }
        Outcome outcome = Outcome.AGREES;
        if (!isSteady) {
            outcome = restart(snapshotTick, nowNs);
        } else if ((isNew || snapshots.forwarded.hasNews()) && !prediction.waitsForLateInput(snapshots)) {
            outcome = prediction.reconcile(snapshots, hooks.forceRollback);
        }
        announce();
        long completeTick = Math.max(snapshots.events.completeTick, snapshotTick - prediction.capacityTicks);
        events.takeReceived(snapshots.events.queue, completeTick, snapshotTick);
        if (outcome == Outcome.MISPREDICTED) {
            counters.increment(Counter.CORRECTIONS);
            listener.corrected();
        }
    }

    private Outcome restart(long snapshotTick, long nowNs) {
        // The last tick is left for a new command, or a client that stalls in every frame would never send one.
        int leftTicks = predicting ? 1 : 0;
        if (predicting) {
            counters.increment(Counter.TIMELINE_RESETS);
        } else {
            predicting = true;
            startedNs = nowNs;
        }
        commandTick = Math.max(tickAt(timelines.inputTime) - leftTicks, snapshotTick);
        inputSender.restartAfter(commandTick);
        return prediction.restart(snapshots, Math.max(tickAt(timelines.predictedTime) - leftTicks, snapshotTick));
    }

    private void predict(long nowNs) {
        long dueCommandTick = tickAt(timelines.inputTime);
        long dueTick = tickAt(timelines.predictedTime);
        if (engine.tick() < dueTick) {
            remotes.place(timelines.interpolationTime);
        }
        if (commandTick < dueCommandTick) {
            drawnPlaces.noteFrame();
        }
        while (commandTick < dueCommandTick || engine.tick() < dueTick) {
            if (commandTick < dueCommandTick) {
                takeCommand(nowNs);
            }
            if (engine.tick() < dueTick) {
                tick();
            }
        }
    }

    private void takeCommand(long nowNs) {
        listener.beforeTick();
        commandTick++;
        double viewDelayTicks = (double) (commandTick - cadence.originTick()) - timelines.interpolationTime;
        prediction.inputs.put(commandTick, players.takeCommand(viewDelayTicks));
        inputSender.send(commandTick, nowNs);
    }

    private void tick() {
        prediction.tick();
        counters.increment(Counter.TICKS);
        announce();
        listener.afterTick();
    }

    private void show(long nowNs) {
        timelines.showFrame(snapshots.newestSnapshot, snapshots.isRateHalved);
        long interpolationTick = tickAt(timelines.interpolationTime);
        long interpolationSnapshot = cadence.snapshotOf(interpolationTick);
        boolean systemsRan = remotes.advance(timelines.interpolationTime);
        prediction.followRemotes(interpolationSnapshot, systemsRan);
        shownTick = cadence.tickOf(snapshots.lastComplete(interpolationSnapshot));
        interpolationMeter.reached(interpolationSnapshot, nowNs);
        if (nowNs - startedNs >= SETTLING_NS) {
            remotes.countUnderruns(timelines.interpolationTime);
        }
        renderState.visible.announceChanges(listener);
        events.deliverDue(interpolationTick);
    }

    private void announce() {
        renderState.visible.announceChanges(listener);
        players.announceAvatars(listener);
        events.takePredicted(prediction.emitted);
    }

    private long tickAt(double time) {
        return cadence.originTick() + (long) Math.floor(time);
    }
}
