package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.input.InputQueue;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.decode.SnapshotReader;
import dev.sidestep.netcode.internal.client.interpolation.RemoteEntities;
import dev.sidestep.netcode.internal.client.prediction.PredictedHistory.Outcome;
import dev.sidestep.netcode.internal.client.prediction.Prediction;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.client.time.InterpolationMeter;
import dev.sidestep.netcode.internal.client.time.Timelines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.codec.SampleLayouts;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;

/** A client's copy of one cell. {@link #advance} is the order of things in a client's poll. */
public final class ClientWorld {
    /** Until then the timelines are still finding their margins, and underruns say nothing. */
    private static final long SETTLING_NS = 1_000_000_000;

    public final Simulation simulation;
    public final Controls controls;
    public final RenderState renderState;
    public final Timelines timelines;
    public final Prediction prediction;

    private final Engine engine;
    private final Cadence cadence;
    private final Link link;
    private final InputQueue inputs;
    private final ClientHooks hooks;
    private final WorldListener listener;
    private final Counters counters;
    private final CommandCodec commandCodec;
    private final Replicas replicas;
    private final SnapshotReader snapshots;
    private final VisibleEntities visible;
    private final RemoteEntities remotes;
    private final InputSender inputSender;
    private final EventFlow events;
    private final InterpolationMeter interpolationMeter;
    private final int[] command;
    private boolean hasNewSnapshot;
    private long ackedNumber;
    private long ackedSentNs;
    private boolean isAckTimed;
    private boolean predicting;
    private long startedNs;
    private long announcedAvatar;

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

        controls = new Controls(simulation.game());
        inputs = Internals.of(controls);
        inputs.reserve();
        Schema schema = engine.schema();
        cadence = new Cadence(cell.tickRateHz(), cell.ticksPerSnapshot(), cell.originTick());
        double maxExtrapolationTicks = cadence.ticksOf((double) options.maxExtrapolationNs());
        commandCodec = new CommandCodec(schema);
        command = new int[commandCodec.length()];
        replicas = new Replicas(cadence.historySnapshots());
        snapshots = new SnapshotReader(cadence, new SampleLayouts(schema, cadence), replicas, counters);
        timelines = new Timelines(cadence, link.quality(), cell, maxExtrapolationTicks, nowNs);
        visible = new VisibleEntities(schema, engine.table(), timelines);
        prediction = new Prediction(engine, cadence, commandCodec, replicas, visible, options.replayReach(), counters);
        remotes = new RemoteEntities(engine, cadence, replicas, visible, maxExtrapolationTicks, counters);
        inputSender =
                new InputSender(link, visit, commandCodec, prediction.inputs, cadence, cell.ticksPerInputPacket());
        events = new EventFlow(engine.ledger(), schema, counters);
        interpolationMeter = new InterpolationMeter(counters);
        renderState = new RenderState(engine, cadence, visible, replicas, timelines);
    }

    public Verdict receiveSnapshot(BitReader in, long nowNs) {
        Verdict verdict = snapshots.read(in, hooks.sampleObserver);
        if (verdict != Verdict.ACCEPTED) {
            return verdict;
        }
        interpolationMeter.arrived(snapshots.snapshot, nowNs);
        if (snapshots.snapshot == snapshots.newestSnapshot) {
            hasNewSnapshot = true;
            ackedNumber = link.ackedNumber();
            isAckTimed = link.isAckTimed();
            ackedSentNs = link.ackedSentNs();
            Replica own = snapshots.controlledInPacket();
            long tick = cadence.tickOf(snapshots.snapshot);
            if (own != null
                    && own.id == prediction.avatar
                    && tick <= engine.tick()
                    && prediction.history.contradicts(tick, own, snapshots.snapshot)) {
                counters.increment(Counter.AVATAR_CORRECTIONS);
            }
        }
        return verdict;
    }

    /** Does the work of one poll, after its packets have been received. If a system throws, call {@link #stop}. */
    public void advance(long nowNs) {
        timelines.beginPoll(nowNs);
        renderState.nowNs = nowNs;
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
        reconcile(nowNs);
        // Ticks come before the remotes move on, so that input meets the picture that the player reacted to.
        predict(nowNs);
        interpolate(nowNs);
    }

    /** Leaves a world whose systems have failed so that it can still be drawn, though not advanced. */
    void stop() {
        prediction.removeEndedEntities();
        announce();
    }

    private void reconcile(long nowNs) {
        long snapshot = snapshots.newestSnapshot;
        double snapshotTime = cadence.timeOfSnapshot(snapshot);
        boolean isBehindServer = !predicting || cadence.tickOf(snapshot) > engine.tick();
        boolean isNew = hasNewSnapshot;
        hasNewSnapshot = false;
        if (isNew) {
            findAvatar();
        }
        Outcome outcome = Outcome.AGREES;
        if (!timelines.advancePredicted(snapshotTime, snapshotTime + prediction.capacityTicks - 1, isBehindServer)) {
            outcome = restart(nowNs);
        } else if (isNew && !prediction.waitsForLateInput(snapshot, snapshots.awaitsInput)) {
            outcome = prediction.reconcile(snapshot, snapshots.hasAllPredicted(), hooks.forceRollback, nowNs);
        }
        announce();
        long completeTick =
                Math.max(snapshots.events.completeTick, cadence.tickOf(snapshot) - prediction.capacityTicks);
        events.takeReceived(snapshots.events.queue, completeTick, cadence.tickOf(snapshot));
        if (outcome == Outcome.MISPREDICTED) {
            counters.increment(Counter.CORRECTIONS);
            listener.corrected();
        }
    }

    private Outcome restart(long nowNs) {
        long toTick = dueTick();
        if (predicting) {
            counters.increment(Counter.TIMELINE_RESETS);
            // The last tick is left for a new command, or a client that stalls in every frame would never send one.
            toTick = Math.max(toTick - 1, cadence.tickOf(snapshots.newestSnapshot));
        } else {
            predicting = true;
            startedNs = nowNs;
        }
        Outcome outcome = prediction.restart(snapshots.newestSnapshot, snapshots.hasAllPredicted(), toTick, nowNs);
        inputSender.restartAfter(engine.tick());
        return outcome;
    }

    private void findAvatar() {
        Replica own = null;
        for (int i = 0; i < replicas.predicted.size(); i++) {
            Replica replica = replicas.predicted.get(i);
            if (replica.role == Role.CONTROLLED && (own == null || replica.newestSnapshot > own.newestSnapshot)) {
                own = replica;
            }
        }
        if (own != null && (own.id != prediction.avatar || own.avatarSerial != prediction.avatarSerial)) {
            adoptInputs(own);
            prediction.avatarSerial = own.avatarSerial;
        }
        prediction.avatar = own == null ? Simulation.NO_ENTITY : own.id;
    }

    /** A new avatar faces where the server put it. Held keys stay held. */
    private void adoptInputs(Replica own) {
        Schema schema = engine.schema();
        int place = own.find(own.newestSnapshot);
        for (int input = 0; input < schema.inputCount(); input++) {
            int index = own.layout(place).indexOf(schema.inputLane(input));
            if (index != SampleLayout.ABSENT && !commandCodec.isKey(input)) {
                inputs.set(input, schema.inputField(input).clamp(own.value(place, index)));
            }
        }
    }

    private void predict(long nowNs) {
        if (engine.tick() < dueTick()) {
            remotes.place(timelines.interpolationTime);
        }
        while (engine.tick() < dueTick()) {
            listener.beforeTick();
            inputs.sample(command);
            double viewDelayTicks = (double) (engine.tick() + 1 - cadence.originTick()) - timelines.interpolationTime;
            command[commandCodec.viewDelayIndex()] = CommandCodec.viewDelaySteps(viewDelayTicks);
            command[commandCodec.serialIndex()] = prediction.avatarSerial;
            prediction.tick(command);
            inputSender.send(engine.tick(), nowNs);
            counters.increment(Counter.TICKS);
            announce();
            listener.afterTick();
        }
    }

    private void interpolate(long nowNs) {
        timelines.advanceInterpolation(snapshots.newestSnapshot, snapshots.isRateHalved);
        if (remotes.advance(timelines.interpolationTime, nowNs)) {
            prediction.reassert();
        }
        long interpolationTick = cadence.originTick() + (long) Math.floor(timelines.interpolationTime);
        interpolationMeter.reached(cadence.snapshotOf(interpolationTick), nowNs);
        if (nowNs - startedNs >= SETTLING_NS) {
            remotes.countUnderruns(timelines.interpolationTime);
        }
        visible.announceChanges(listener);
        events.deliverDue(interpolationTick);
    }

    private void announce() {
        visible.announceChanges(listener);
        if (avatar() != announcedAvatar) {
            announcedAvatar = avatar();
            listener.avatarChanged(announcedAvatar);
        }
        events.takePredicted(prediction.emitted);
    }

    private long dueTick() {
        return cadence.originTick() + (long) Math.floor(timelines.predicted);
    }

    /** The entity that takes this client's input, or none while that is not in its simulation. */
    public long avatar() {
        return engine.table().row(prediction.avatar) == Table.NO_ROW ? Simulation.NO_ENTITY : prediction.avatar;
    }
}
