package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;

/** The whole state of the predicted entities at the end of each recent tick, and its comparison with the server's. */
public final class PredictedHistory {
    /** What {@link #amend} found, in rising order of gravity. */
    public enum Outcome {
        AGREES,
        /** The server added or removed an entity, which the client could not have foreseen or now withdraws. */
        ENTITIES_CHANGED,
        /** An entity's state was wrong, as {@link #misprediction} describes. */
        MISPREDICTED
    }

    /** With more entities than this, those that the server has not confirmed are withdrawn without waiting for it. */
    private static final int MAX_ENTITIES = 4 * Role.MAX_PREDICTED;

    public final Misprediction misprediction;

    private final Schema schema;
    private final Table table;
    private final Entities entities;
    private final RowLog log;

    PredictedHistory(Engine engine, int capacityTicks) {
        schema = engine.schema();
        table = engine.table();
        entities = engine.entities();
        log = new RowLog(capacityTicks, schema.laneCount());
        misprediction = new Misprediction(schema);
    }

    boolean has(long tick) {
        return log.find(tick) != RowLog.ABSENT;
    }

    void save(long tick, RowList rows) {
        int place = log.begin(tick);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            int entry = log.add(place, table.id(row), table.mask(row));
            table.read(row, log.values, entry * log.width);
        }
    }

    /** Makes the predicted entities, their components and their values those of a tick. */
    void restore(long tick, RowList rows) {
        int place = log.find(tick);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (table.isAlive(row) && log.entryOf(place, table.id(row)) == RowLog.ABSENT) {
                entities.destroy(row);
            }
        }
        rows.clear();
        for (int index = 0; index < log.count(place); index++) {
            int entry = log.entry(place, index);
            int row = table.row(log.ids[entry]);
            if (row == Table.NO_ROW) {
                row = entities.create(log.ids[entry]);
            }
            entities.overwrite(row, log.masks[entry], log.values, entry * log.width);
            rows.insert(row);
        }
    }

    /** Whether an entity was predicted for a tick, and differently from its sample of that tick's snapshot. */
    public boolean contradicts(long tick, Replica replica, long snapshot) {
        int entry = log.entryOf(log.find(tick), replica.id);
        int sample = replica.find(snapshot);
        return entry != RowLog.ABSENT && sample != Replica.ABSENT && !agrees(entry, replica, sample);
    }

    /** Whether an entity was predicted to exist in a tick that the server has not told of. */
    boolean hasUnconfirmedSpawn(long tick, Replicas replicas) {
        int place = log.find(tick);
        for (int index = 0; index < log.count(place); index++) {
            if (replicas.find(log.ids[log.entry(place, index)]) == null) {
                return true;
            }
        }
        return false;
    }

    /**
     * Changes a tick's state to what the server says of it. What a snapshot had no room for stays as predicted.
     *
     * @param hasAll whether the snapshot held every predicted entity, so that any other does not exist
     */
    Outcome amend(long tick, Replicas replicas, long snapshot, boolean hasAll) {
        int place = log.find(tick);
        boolean withdraws = hasAll || log.count(place) > MAX_ENTITIES;
        boolean entitiesChanged = false;
        for (int index = log.count(place) - 1; index >= 0; index--) {
            Replica replica = replicas.find(log.ids[log.entry(place, index)]);
            if (replica == null ? withdraws : replica.isGone() || !replica.role.isPredicted()) {
                log.remove(place, index);
                entitiesChanged = true;
            }
        }
        boolean mispredicted = false;
        for (int i = 0; i < replicas.predicted.size(); i++) {
            Replica replica = replicas.predicted.get(i);
            int sample = replica.find(snapshot);
            int entry = log.entryOf(place, replica.id);
            if (sample == Replica.ABSENT || (entry != RowLog.ABSENT && agrees(entry, replica, sample))) {
                continue;
            }
            if (entry == RowLog.ABSENT) {
                overwrite(log.insert(place, replica.id), replica, sample);
                entitiesChanged = true;
            } else if (!mispredicted || replica.role == Role.CONTROLLED) {
                overwriteAndDescribe(tick, entry, replica, sample);
                mispredicted = true;
            } else {
                overwrite(entry, replica, sample);
            }
        }
        return mispredicted ? Outcome.MISPREDICTED : entitiesChanged ? Outcome.ENTITIES_CHANGED : Outcome.AGREES;
    }

    private boolean agrees(int entry, Replica replica, int sample) {
        SampleLayout layout = replica.layout(sample);
        int differences = 0;
        for (int i = 0; i < layout.stateWidth; i++) {
            differences |= log.values[entry * log.width + layout.lanes[i]] ^ replica.value(sample, i);
        }
        return differences == 0 && log.masks[entry] == layout.mask;
    }

    private void overwriteAndDescribe(long tick, int entry, Replica replica, int sample) {
        misprediction.tick = tick;
        misprediction.entity = replica.id;
        misprediction.predictedMask = log.masks[entry];
        System.arraycopy(log.values, entry * log.width, misprediction.predicted, 0, log.width);
        overwrite(entry, replica, sample);
        misprediction.actualMask = log.masks[entry];
        System.arraycopy(log.values, entry * log.width, misprediction.actual, 0, log.width);
    }

    private void overwrite(int entry, Replica replica, int sample) {
        SampleLayout layout = replica.layout(sample);
        long keptComponents = log.masks[entry] & layout.mask;
        for (int lane = 0; lane < log.width; lane++) {
            int index = layout.indexOf(lane);
            if (index != SampleLayout.ABSENT) {
                log.values[entry * log.width + lane] = replica.value(sample, index);
            } else if (!schema.hasLane(keptComponents, lane)) {
                log.values[entry * log.width + lane] = schema.field(lane).initial();
            }
        }
        log.masks[entry] = layout.mask;
    }
}
