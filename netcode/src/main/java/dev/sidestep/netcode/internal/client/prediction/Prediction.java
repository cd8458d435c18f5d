package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.input.InputHistory;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.ForwardedInputs;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.decode.SnapshotReader;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.EventQueue;
import dev.sidestep.netcode.internal.codec.InputChange;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;

/**
 * Runs some of a client's entities ahead of the server. When a snapshot disagrees with what was predicted for its tick, it
 * goes back to that tick, takes the server's state, and plays the same inputs again.
 */
public final class Prediction {
    /** A command may be a quarter of a second late, and its taps then play out one a tick. */
    private static final double MAX_LATE_INPUT_WAIT_NS = 600e6;

    /** The client never runs further than this ahead of its newest snapshot: two seconds or more. */
    public final int capacityTicks;

    public final InputHistory inputs;
    public final Avatars avatars;
    public final Misprediction misprediction;

    /** The events that ticks have emitted, replayed ones too, and that the ledger has not yet seen. */
    public final EventQueue emitted;

    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final CommandCodec commandCodec;
    private final Replicas replicas;
    private final ForwardedInputs forwarded;
    private final VisibleEntities visible;
    private final RenderState renderState;
    private final Counters counters;
    private final PredictedHistory history;
    private final Journal journal;
    private final Neighbours neighbours;
    private final PredictedEntities entities;
    private final RowList rows;
    private final int[] command;

    /** By player, the avatar as of the snapshot that was checked last. */
    private final long[] checkedAvatars;

    private long checkedSnapshot;
    private boolean isJustReplayed;

    /** @param reach how far predicted systems look for other entities, in fixed point */
    public Prediction(
            Engine engine,
            CommandCodec commandCodec,
            RenderState renderState,
            ForwardedInputs forwarded,
            long reach,
            Counters counters) {
        this.forwarded = forwarded;
        this.engine = engine;
        this.commandCodec = commandCodec;
        this.renderState = renderState;
        this.counters = counters;
        table = engine.table();
        cadence = renderState.cadence;
        replicas = renderState.replicas;
        visible = renderState.visible;
        capacityTicks = cadence.tickRateHz() <= 64 ? 128 : 256;
        command = new int[commandCodec.length()];
        inputs = new InputHistory(capacityTicks, command.length);
        avatars = new Avatars(commandCodec.players);
        checkedAvatars = new long[commandCodec.players];
        misprediction = new Misprediction(engine.schema());
        emitted = new EventQueue(engine.schema());
        history = new PredictedHistory(engine, cadence, capacityTicks, misprediction);
        PlayedRows played = renderState.played;
        journal = new Journal(engine, cadence, replicas, played, visible, renderState.timelines);
        neighbours = new Neighbours(engine, played, capacityTicks, reach);
        Handovers handovers = new Handovers(engine, cadence, renderState.timelines, history, visible.blendedLanes);
        entities = new PredictedEntities(table, replicas, played, visible, history, journal, handovers);
        rows = entities.rows;
    }

    /** Predicts the next tick, whose command is among the {@link #inputs}. */
    public void tick() {
        neighbours.record(engine.tick() + 1, rows);
        step();
        journal.recordAll();
        isJustReplayed = false;
        takeEvents();
        entities.showTick(time());
        journal.show(time(), false);
    }

    /** A replay finds first writes only within reach. Unless a new tick has since looked everywhere, this finds the rest. */
    public void findDistantWrites() {
        if (isJustReplayed) {
            isJustReplayed = false;
            journal.recordAll();
            journal.show(time(), true);
        }
    }

    /** Whether an avatar was predicted for the tick of a snapshot, and differently from its sample there. */
    public boolean contradictsAnAvatar(long snapshot) {
        long tick = cadence.tickOf(snapshot);
        for (int player = 0; tick <= engine.tick() && player < avatars.players(); player++) {
            Replica replica = replicas.find(avatars.id(player));
            if (replica != null && replica.role == Role.CONTROLLED && history.contradicts(tick, replica, snapshot)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether to leave a snapshot unchecked. A tap that reaches the server late still counts, so a spawn that the server has
     * not made while it lacks commands may yet come. To withdraw it now would announce it twice.
     */
    public boolean waitsForLateInput(SnapshotReader snapshots) {
        long tick = cadence.tickOf(snapshots.newestSnapshot);
        return snapshots.awaitsInput
                && cadence.nanosOf((double) (tick - cadence.tickOf(checkedSnapshot))) <= MAX_LATE_INPUT_WAIT_NS
                && history.hasUnconfirmedSpawn(tick, replicas);
    }

    /** Checks the newest snapshot against the prediction of its tick, and rolls back if they differ, if other players' inputs have come since the last check, or if forced to. */
    public Outcome reconcile(SnapshotReader snapshots, boolean force) {
        long tick = cadence.tickOf(snapshots.newestSnapshot);
        boolean anyReleased = entities.release(tick);
        Outcome outcome = amend(snapshots);
        if (force || anyReleased || outcome != Outcome.AGREES) {
            counters.add(Counter.REPLAYED_TICKS, engine.tick() - tick);
            replay(tick, engine.tick());
        }
        return outcome;
    }

    /**
     * Starts afresh from the newest snapshot, and runs up to a tick with whatever inputs were sent for the ticks between. A
     * snapshot whose tick was never predicted shows no misprediction.
     */
    public Outcome restart(SnapshotReader snapshots, long toTick) {
        long tick = cadence.tickOf(snapshots.newestSnapshot);
        boolean wasPredicted = tick <= engine.tick() && history.has(tick);
        entities.release(tick);
        if (!wasPredicted) {
            history.save(tick, rows);
        }
        Outcome outcome = amend(snapshots);
        replay(tick, toTick);
        return wasPredicted ? outcome : Outcome.AGREES;
    }

    private Outcome amend(SnapshotReader snapshots) {
        long snapshot = snapshots.newestSnapshot;
        long tick = cadence.tickOf(snapshot);
        Outcome outcome = forwarded.check(tick) ? Outcome.NEWS : Outcome.AGREES;
        for (int player = 0; player < checkedAvatars.length; player++) {
            if (checkedAvatars[player] != avatars.id(player) && history.releaseKeys(tick, checkedAvatars[player])) {
                outcome = Outcome.NEWS;
            }
            checkedAvatars[player] = avatars.id(player);
        }
        outcome = outcome.or(history.amend(snapshot, replicas, snapshots.hasAllPredicted(), checkedSnapshot));
        checkedSnapshot = snapshot;
        Misprediction undescribed = outcome == Outcome.MISPREDICTED ? null : misprediction;
        return outcome.or(journal.amend(snapshot, snapshots.lastComplete(snapshot), undescribed));
    }

    private void replay(long fromTick, long toTick) {
        engine.entities().beginRollback();
        try {
            history.restore(fromTick, rows);
            entities.claim();
            journal.rewind();
            engine.setTick(fromTick);
            neighbours.beginReplay(fromTick + 1, toTick);
            while (engine.tick() < toTick) {
                neighbours.recall(engine.tick() + 1);
                step();

                neighbours.recordWrites(engine.tick(), journal);
                journal.recordKnown();
                takeEvents();
            }
            neighbours.endReplay();
        } finally {
            engine.entities().endRollback();
        }
        isJustReplayed = true;
        placeAttached();
        misprediction.distance = entities.showReplay(time(), misprediction.entity);
        journal.show(time(), true);
    }

    /** The one tick that prediction and replay both run. Without a command the input holds, as on the server. */
    private void step() {
        applyForwardedInputs();
        boolean hasCommand = inputs.get(engine.tick() + 1, command);
        for (int player = 0; hasCommand && player < avatars.players(); player++) {
            int row = table.row(avatars.id(player));
            if (row != Table.NO_ROW) {
                commandCodec.apply(command, player, table, row, avatars.serial(player));
            }
        }
        engine.stepPredicted(rows);
        journal.refuseSpawnsOfTakenIds(rows);
        history.save(engine.tick(), rows);
    }

    private void applyForwardedInputs() {
        for (int i = 0; i < forwarded.size(); i++) {
            InputChange change = forwarded.get(i);
            // What is not predicted is on another timeline.
            if (change.tick == engine.tick() + 1 && history.entryOf(engine.tick(), change.entity) != RowLog.ABSENT) {
                int row = table.row(change.entity);
                int lane = engine.schema().inputLane(change.input);
                if (row != Table.NO_ROW && engine.schema().hasLane(table.mask(row), lane)) {
                    table.column(lane)[row] = change.value;
                }
            }
        }
    }

    /** Takes the events that the server will confirm. Those of a remote entity come on its own timeline, unless it is written. */
    private void takeEvents() {
        EventLog events = engine.tickEvents();
        for (int i = 0; i < events.size(); i++) {
            long source = events.source(i);
            RenderEntity entity = visible.find(source);
            if ((entity == null || entity.predicted || journal.has(source))
                    && events.type(i).audience().includes(renderState.audienceOf(source))) {
                emitted.add(events, i, engine.tick(), true);
            }
        }
    }

    /**
     * Follows the remote entities, which have moved on to a snapshot.
     *
     * @param systemsRan whether their systems ran, which may have written to anything
     */
    public void followRemotes(long interpolationSnapshot, boolean systemsRan) {
        if (systemsRan && rows.size() > 0) {
            history.restore(engine.tick(), rows);
        }
        journal.release(interpolationSnapshot);
        journal.reassert();
        placeAttached();
        entities.advanceHandovers();
    }

    private void placeAttached() {
        engine.entities().flush();
        engine.attachments().placeAll();
        engine.entities().flush();
    }

    /** Shows what has ended in a tick that a system failed in. */
    public void stop() {
        entities.removeEnded();
        journal.show(time(), true);
    }

    public long hash() {
        long hash = Hash.SEED;
        for (int i = 0; i < rows.size(); i++) {
            hash = table.hash(hash, rows.get(i));
        }
        return hash;
    }

    private double time() {
        return (double) (engine.tick() - cadence.originTick());
    }
}
