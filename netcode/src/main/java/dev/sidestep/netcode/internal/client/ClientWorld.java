package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.InputQueue;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.client.PredictedHistory.Outcome;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.InputCodec;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.Shape;
import dev.sidestep.netcode.internal.snapshot.Shapes;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import org.jspecify.annotations.Nullable;

/** A client's copy of one cell. {@link #advance} is the order of things in a client's poll. */
public final class ClientWorld {
    /** Until then the timelines are still finding their margins, and underruns say nothing. */
    private static final long SETTLING_NS = 1_000_000_000;

    private final Engine engine;
    private final Cadence cadence;
    private final Link link;
    private final InputQueue controls;
    private final WorldListener listener;
    private final Tally tally;
    private final boolean forceRollback;
    private final Replicas replicas;
    private final SnapshotReader snapshots;
    private final Timelines timelines;
    private final Scene scene;
    private final Prediction prediction;
    private final Remotes remotes;
    private final InputSender inputSender;
    private final EventFlow events;
    private final InterpolationMeter interpolationMeter;
    private final Picture picture;
    private final int[] command;
    private final int viewDelayIndex;
    private boolean hasNewFrame;
    private long ackedNumber;
    private long ackedSentNs;
    private boolean predicting;
    private long startedNs;
    private long announcedAvatar;

    public ClientWorld(
            Engine engine,
            InputQueue controls,
            Control.Enter cell,
            int visit,
            WorldOptions options,
            Link link,
            WorldListener listener,
            Tally tally,
            long nowNs) {
        this.engine = engine;
        this.controls = controls;
        controls.reserve();
        this.link = link;
        this.listener = listener;
        this.tally = tally;
        Schema schema = engine.schema();
        cadence = new Cadence(cell.tickRateHz(), cell.ticksPerFrame(), cell.originTick());
        forceRollback = options.forceRollback();
        double maxExtrapolationTicks = cadence.ticksOf((double) options.maxExtrapolationNs());
        InputCodec codec = new InputCodec(schema);
        command = new int[codec.length()];
        viewDelayIndex = codec.viewDelayIndex();
        replicas = new Replicas(cadence.historyFrames());
        snapshots = new SnapshotReader(cadence, cell.frame(), new Shapes(schema, cadence), replicas, tally);
        timelines = new Timelines(cadence, link.acks(), cell.inputBufferMillis(), maxExtrapolationTicks, nowNs);
        scene = new Scene(schema, engine.table(), timelines);
        prediction = new Prediction(engine, cadence, codec.length(), replicas, scene, options.reach(), tally);
        remotes = new Remotes(engine, cadence, replicas, scene, maxExtrapolationTicks, tally);
        inputSender = new InputSender(link, visit, codec, prediction.inputs, cadence.tickRateHz());
        events = new EventFlow(engine.ledger(), schema, tally);
        interpolationMeter = new InterpolationMeter(tally);
        picture = new Picture(engine, cadence, scene, replicas, timelines);
    }

    public Verdict receiveSnapshot(BitReader in, long nowNs) {
        Verdict verdict = snapshots.read(in);
        if (verdict != Verdict.ACCEPTED) {
            return verdict;
        }
        link.oweAck(nowNs);
        interpolationMeter.arrived(snapshots.frame, nowNs);
        if (snapshots.frame == snapshots.newestFrame) {
            hasNewFrame = true;
            ackedNumber = link.acks().ackedNumber();
            ackedSentNs = link.acks().ackedSentNs();
            Replica own = replicas.find(prediction.avatar);
            long tick = cadence.tickOf(snapshots.frame);
            if (own != null && tick <= engine.tick() && prediction.history.contradicts(tick, own, snapshots.frame)) {
                tally.increment(Counter.AVATAR_CORRECTIONS);
            }
        }
        return verdict;
    }

    public void acknowledgeInput(long tick) {
        inputSender.acknowledge(tick);
    }

    /**
     * Does the work of one poll, after its packets have been received.
     *
     * @throws StepFailure after which this world can still be drawn, but not advanced
     */
    public void advance(long nowNs) {
        timelines.beginPoll(nowNs);
        picture.nowNs = nowNs;
        if (hasNewFrame) {
            timelines.measure(snapshots.newestFrame, snapshots.holdTicks, ackedNumber, ackedSentNs);
        }
        if (!timelines.canPredict()) {
            hasNewFrame = false;
            return;
        }
        try {
            reconcile(nowNs);
            // Ticks come before the remotes move on, so that input meets the picture that the player reacted to.
            predict(nowNs);
            show(nowNs);
        } catch (StepFailure failure) {
            prediction.removeFiguresOfTheGone();
            announce();
            throw failure;
        }
    }

    private void reconcile(long nowNs) {
        long frame = snapshots.newestFrame;
        double frameTime = cadence.timeOfFrame(frame);
        boolean isBehindServer = !predicting || cadence.tickOf(frame) > engine.tick();
        boolean isNew = hasNewFrame;
        hasNewFrame = false;
        if (isNew) {
            findAvatar();
        }
        Outcome outcome = Outcome.AGREES;
        if (!timelines.advancePredicted(frameTime, frameTime + prediction.capacityTicks - 1, isBehindServer)) {
            outcome = restart(nowNs);
        } else if (isNew) {
            outcome = prediction.reconcile(frame, snapshots.hasAllPredicted, forceRollback, nowNs);
        }
        announce();
        long completeTick = Math.max(snapshots.eventsCompleteTick, cadence.tickOf(frame) - prediction.capacityTicks);
        events.takeReceived(snapshots.events, completeTick, cadence.tickOf(frame));
        if (outcome == Outcome.MISPREDICTED) {
            tally.increment(Counter.CORRECTIONS);
            listener.corrected(prediction.history.misprediction);
        }
    }

    private Outcome restart(long nowNs) {
        long toTick = dueTick();
        if (predicting) {
            tally.increment(Counter.TIMELINE_RESETS);
            // The last tick is left for a new command, or a client that stalls in every frame would never send one.
            toTick = Math.max(toTick - 1, cadence.tickOf(snapshots.newestFrame));
        } else {
            predicting = true;
            startedNs = nowNs;
        }
        Outcome outcome = prediction.restart(snapshots.newestFrame, snapshots.hasAllPredicted, toTick, nowNs);
        inputSender.restartAfter(engine.tick());
        return outcome;
    }

    private void findAvatar() {
        Replica own = null;
        for (int i = 0; i < replicas.predicted.size(); i++) {
            Replica replica = replicas.predicted.get(i);
            if (replica.role == Role.CONTROLLED && (own == null || replica.newestFrame > own.newestFrame)) {
                own = replica;
            }
        }
        if (own != null && own.id != prediction.avatar) {
            adoptInputs(own);
        }
        prediction.avatar = own == null ? 0 : own.id;
    }

    /** A first avatar faces where the server put it. A later one has already had input there. Held keys stay held. */
    private void adoptInputs(Replica own) {
        Schema schema = engine.schema();
        int place = own.find(own.newestFrame);
        for (int input = 0; input < schema.inputCount(); input++) {
            int index = own.shape(place).indexOf(schema.inputLane(input));
            if (index != Shape.ABSENT && schema.inputField(input).source() == FieldSpec.Source.INPUT) {
                controls.set(input, schema.inputField(input).clamp(own.values[own.offset(place) + index]));
            }
        }
    }

    private void predict(long nowNs) {
        if (engine.tick() < dueTick()) {
            remotes.place(timelines.shown);
        }
        while (engine.tick() < dueTick()) {
            listener.beforeTick();
            controls.sample(command);
            double viewDelayTicks = (double) (engine.tick() + 1 - cadence.originTick()) - timelines.shown;
            command[viewDelayIndex] = InputCodec.viewDelaySteps(viewDelayTicks);
            prediction.tick(command);
            inputSender.send(engine.tick(), nowNs);
            tally.increment(Counter.TICKS);
            announce();
            listener.afterTick();
        }
    }

    private void show(long nowNs) {
        timelines.advanceShown(snapshots.newestFrame, snapshots.isRateHalved);
        if (remotes.advance(timelines.shown, nowNs)) {
            prediction.reassert();
        }
        long shownTick = cadence.originTick() + (long) Math.floor(timelines.shown);
        interpolationMeter.reached(cadence.frameOf(shownTick), nowNs);
        if (nowNs - startedNs >= SETTLING_NS) {
            remotes.countUnderruns(timelines.shown);
        }
        scene.announceChanges(listener);
        events.deliverShown(shownTick);
    }

    private void announce() {
        scene.announceChanges(listener);
        if (avatar() != announcedAvatar) {
            announcedAvatar = avatar();
            listener.avatarChanged(announcedAvatar);
        }
        events.takePredicted(prediction.emitted);
    }

    private long dueTick() {
        return cadence.originTick() + (long) Math.floor(timelines.predicted);
    }

    /** The entity that takes this client's input, or 0 while there is none in its simulation. */
    public long avatar() {
        return engine.table().row(prediction.avatar) == Table.NO_ROW ? 0 : prediction.avatar;
    }

    /** Goes back to the newest snapshot and replays, right or wrong, for a benchmark to time. */
    public void rollBack() {
        prediction.reconcile(snapshots.newestFrame, snapshots.hasAllPredicted, true, picture.nowNs);
        announce();
    }

    public long predictedHash() {
        return prediction.hash();
    }

    public Picture picture() {
        return picture;
    }

    public void observeSamples(@Nullable SampleObserver observer) {
        snapshots.observer = observer;
    }
}
