package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.input.InputHistory;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.prediction.PredictedHistory.Outcome;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.EventQueue;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the client's own entities ahead of the server. When a snapshot disagrees with what was predicted for its tick, it
 * goes back to that tick, takes the server's state, and plays the same inputs again.
 */
public final class Prediction {
    /** A command may be a quarter of a second late, and its taps then play out one a tick. */
    private static final double MAX_LATE_INPUT_WAIT_NS = 600e6;

    /** The client never runs further than this ahead of its newest snapshot: two seconds or more. */
    public final int capacityTicks;

    public final InputHistory inputs;
    public final PredictedHistory history;

    /** The events that ticks have emitted, replayed ones too, and that the ledger has not yet seen. */
    public final EventQueue emitted;

    public long avatar;
    public int avatarSerial;

    private final CommandCodec commandCodec;
    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final Replicas replicas;
    private final VisibleEntities visible;
    private final Counters counters;
    private final Neighbours neighbours;
    private final RowList rows;
    private final List<RenderEntity> entities = new ArrayList<>();
    private final int[] command;
    private long reconciledTick;

    public Prediction(
            Engine engine,
            Cadence cadence,
            CommandCodec commandCodec,
            Replicas replicas,
            VisibleEntities visible,
            long reach,
            Counters counters) {
        this.engine = engine;
        this.cadence = cadence;
        this.replicas = replicas;
        this.visible = visible;
        this.counters = counters;
        table = engine.table();
        capacityTicks = cadence.tickRateHz() <= 64 ? 128 : 256;
        this.commandCodec = commandCodec;
        command = new int[commandCodec.length()];
        inputs = new InputHistory(capacityTicks, command.length);
        history = new PredictedHistory(engine, capacityTicks);
        neighbours = new Neighbours(engine, capacityTicks, reach);
        emitted = new EventQueue(engine.schema());
        rows = new RowList(table);
    }

    /** Predicts the next tick with a new command. */
    public void tick(int[] newCommand) {
        long tick = engine.tick() + 1;
        inputs.put(tick, newCommand);
        neighbours.record(tick, rows);
        step();
        neighbours.recall(tick, rows);
        removeEndedEntities();
        for (int i = 0; i < rows.size(); i++) {
            visible.stepped(entityAt(rows.get(i)), rows.get(i), time());
        }
    }

    /**
     * Whether to leave a snapshot unchecked. A tap that reaches the server late still counts, so a spawn that the server has
     * not made while it lacks commands may yet come. To withdraw it now would announce it twice.
     */
    public boolean waitsForLateInput(long snapshot, boolean serverAwaitsInput) {
        long tick = cadence.tickOf(snapshot);
        return serverAwaitsInput
                && cadence.nanosOf((double) (tick - reconciledTick)) <= MAX_LATE_INPUT_WAIT_NS
                && history.hasUnconfirmedSpawn(tick, replicas);
    }

    /** Checks a snapshot against the prediction of its tick, and rolls back if they differ or if forced to. */
    public Outcome reconcile(long snapshot, boolean hasAllPredicted, boolean force, long nowNs) {
        reconciledTick = cadence.tickOf(snapshot);
        boolean anyReleased = releaseRemotes();
        Outcome outcome = history.amend(cadence.tickOf(snapshot), replicas, snapshot, hasAllPredicted);
        if (force || anyReleased || outcome != Outcome.AGREES) {
            counters.add(Counter.REPLAYED_TICKS, engine.tick() - cadence.tickOf(snapshot));
            replay(cadence.tickOf(snapshot), engine.tick(), nowNs);
        }
        return outcome;
    }

    /**
     * Starts afresh from a snapshot, and runs up to a tick with whatever inputs were sent for the ticks between. A snapshot whose
     * tick was never predicted shows no misprediction.
     */
    public Outcome restart(long snapshot, boolean hasAllPredicted, long toTick, long nowNs) {
        long snapshotTick = cadence.tickOf(snapshot);
        releaseRemotes();
        boolean wasPredicted = snapshotTick <= engine.tick() && history.has(snapshotTick);
        if (!wasPredicted) {
            history.save(snapshotTick, rows);
        }
        Outcome outcome = history.amend(snapshotTick, replicas, snapshot, hasAllPredicted);
        replay(snapshotTick, toTick, nowNs);
        return wasPredicted ? outcome : Outcome.AGREES;
    }

    /** Lets go of the entities that are now to be shown as remote ones. They keep their rows, so the game loses nothing. */
    private boolean releaseRemotes() {
        int before = entities.size();
        for (int i = before - 1; i >= 0; i--) {
            Replica replica = replicas.find(entities.get(i).id);
            if (replica != null && !replica.isGone() && !replica.role.isPredicted()) {
                visible.setPredicted(entities.remove(i), false);
            }
        }
        if (entities.size() == before) {
            return false;
        }
        rows.clear();
        for (int i = 0; i < entities.size(); i++) {
            rows.insert(table.row(entities.get(i).id));
        }
        return true;
    }

    /** Takes over the remote entities that are now predicted, before a replay can end them unnoticed. */
    private void claimRemotes() {
        for (int i = 0; i < rows.size(); i++) {
            RenderEntity entity = visible.find(table.id(rows.get(i)));
            if (entity != null && !entity.predicted) {
                claim(entity);
            }
        }
    }

    private RenderEntity claim(RenderEntity entity) {
        visible.setPredicted(entity, true);
        entities.add(entity);
        return entity;
    }

    private void replay(long fromTick, long toTick, long nowNs) {
        engine.entities().beginRollback();
        try {
            history.restore(fromTick, rows);
            claimRemotes();
            engine.setTick(fromTick);
            neighbours.beginReplay(fromTick + 1, toTick, rows);
            while (engine.tick() < toTick) {
                neighbours.recall(engine.tick() + 1, rows);
                step();
            }
            neighbours.endReplay(rows);
        } finally {
            engine.entities().endRollback();
        }
        removeEndedEntities();
        history.misprediction.distance = 0;
        for (int i = 0; i < rows.size(); i++) {
            RenderEntity entity = entityAt(rows.get(i));
            double distance = visible.corrected(entity, rows.get(i), time(), nowNs);
            if (entity.id == history.misprediction.entity) {
                history.misprediction.distance = distance;
            }
        }
    }

    /** The one tick that prediction and replay both run. Without a command the input holds, as on the server. */
    private void step() {
        int avatarRow = table.row(avatar);
        if (avatarRow != Table.NO_ROW && inputs.get(engine.tick() + 1, command)) {
            commandCodec.apply(command, table, avatarRow, avatarSerial);
        }
        engine.stepPredicted(rows);
        history.save(engine.tick(), rows);
        EventLog events = engine.tickEvents();
        for (int i = 0; i < events.size(); i++) {
            if (willBeTold(events.source(i), events.type(i).audience())) {
                emitted.add(events, i, engine.tick(), true);
            }
        }
    }

    /** Whether the server sends such an event for confirmation. One from a remote entity comes on its own timeline. */
    private boolean willBeTold(long source, Audience audience) {
        RenderEntity entity = visible.find(source);
        boolean isOwn = EntityIds.isOrDescendsFrom(source, avatar);
        return (entity == null || entity.predicted) && audience.includes(isOwn ? Audience.OWNER : Audience.SIMULATORS);
    }

    /** Undoes whatever the systems of remote entities did to predicted ones. */
    public void reassert() {
        if (rows.size() > 0) {
            history.restore(engine.tick(), rows);
        }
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

    private RenderEntity entityAt(int row) {
        long id = table.id(row);
        RenderEntity entity = visible.find(id);
        if (entity != null) {
            return entity;
        }
        Replica replica = replicas.find(id);
        return claim(visible.add(id, replica == null || replica.spawned));
    }

    public void removeEndedEntities() {
        for (int i = entities.size() - 1; i >= 0; i--) {
            RenderEntity entity = entities.get(i);
            if (table.row(entity.id) == Table.NO_ROW) {
                Replica replica = replicas.find(entity.id);
                boolean leftView = replica != null && replica.isGone() && !replica.despawned;
                visible.remove(entities.remove(i), !leftView);
            }
        }
    }
}
