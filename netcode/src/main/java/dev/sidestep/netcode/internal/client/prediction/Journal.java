package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.RowSet;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.SmoothedMotion;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.client.time.Timelines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What predicted systems have written to remote entities: values, components and despawns. A write holds, and is replayed like
 * any predicted state, until the server has told of its tick. The server's answer then holds in its place until the
 * interpolation timeline has come that far, or the entity would be seen to go back.
 */
final class Journal {
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Replicas replicas;
    private final PlayedRows played;
    private final VisibleEntities visible;
    private final Timelines timelines;
    private final WriteChecker checker;
    private final List<WrittenEntity> entities = new ArrayList<>();
    private final Long2ObjectHashMap<WrittenEntity> byId = new Long2ObjectHashMap<>();
    private final List<WrittenEntity> spare = new ArrayList<>();
    private final IntPredicate isAlive;

    Journal(
            Engine engine,
            Cadence cadence,
            Replicas replicas,
            PlayedRows played,
            VisibleEntities visible,
            Timelines timelines) {
        this.engine = engine;
        this.replicas = replicas;
        this.played = played;
        this.visible = visible;
        this.timelines = timelines;
        schema = engine.schema();
        table = engine.table();
        checker = new WriteChecker(schema, cadence, replicas);
        isAlive = table::isAlive;
        engine.entities().observeDespawns(this::despawned);
    }

    boolean has(long id) {
        return byId.containsKey(id);
    }

    /**
     * Ends each spawn that has been given the id of a remote entity whose despawn is held here. That happens when the parent is
     * remote, since its count of spawns is not sent.
     */
    void refuseSpawnsOfTakenIds(RowList predicted) {
        for (int i = predicted.size() - 1; i >= 0 && !entities.isEmpty(); i--) {
            if (has(table.id(predicted.get(i)))) {
                engine.entities().destroy(predicted.get(i));
                predicted.retain(isAlive);
            }
        }
    }

    /** Finds the writes of the tick that just ran, anywhere in the world. */
    void recordAll() {
        RowSet written = played.findWritten();
        for (int i = 0; i < written.size(); i++) {
            record(written.get(i));
        }
        recordKnown();
    }

    /** Finds the writes to entities that are in the journal. A scan of the table misses one that restores the sample's value. */
    void recordKnown() {
        for (int i = 0; i < entities.size(); i++) {
            int row = table.row(entities.get(i).id);
            if (row != Table.NO_ROW) {
                record(row);
            }
        }
    }

    /** Finds the writes to one played row. */
    void record(int row) {
        WrittenEntity known = played.overlay(row) == null ? null : byId.get(table.id(row));
        long mask = table.mask(row);
        long before = known == null ? played.mask(row) : known.maskOver(played.mask(row), known.current);
        for (long changed = mask ^ before; changed != 0; changed &= changed - 1) {
            known = open(row);
            int component = Long.numberOfTrailingZeros(changed);
            coverComponent(known, row, component);
            known.write(engine.tick(), known.slotOf(component), (int) (mask >>> component) & 1);
        }
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            int value = table.column(lane)[row];
            int expected = known != null && known.overlay.lanes[lane] ? known.current[lane] : played.get(lane, row);
            if (value == expected || !schema.hasLane(mask, lane)) {
                continue;
            }
            if (!schema.followsParent(mask, lane)) {
                known = open(row);
                known.cover(lane, expected);
                known.write(engine.tick(), lane, value);
            } else if (known == null || !known.overlay.lanes[lane]) {
                played.set(lane, row, value);
            }
        }
    }

    /** A component comes and goes with its values, and an attachment takes the entity's place with it. */
    private void coverComponent(WrittenEntity entity, int row, int component) {
        long bit = 1L << component;
        entity.cover(entity.slotOf(component), (played.mask(row) & bit) == 0 ? 0 : 1);
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            if (schema.hasLane(bit, lane) || schema.followsParent(bit, lane)) {
                entity.cover(lane, played.get(lane, row));
            }
        }
    }

    /**
     * Takes an entity that is leaving prediction, whose row holds its newest sample. Interpolation resumes from an older
     * sample, so the components and unblended fields that changed in between are held here until it catches up. Being in
     * the journal also lets the next replay find writes to the entity at any distance.
     */
    void takeOver(int row, Replica replica) {
        WrittenEntity entity = open(row);
        entity.answerSnapshot = replica.newestSnapshot;
        int first = replica.find(replica.firstSnapshotAfter(Replica.NO_SNAPSHOT));
        SampleLayout layout = replica.layout(first);
        long changed = (layout.mask ^ played.mask(row)) & ~schema.attachment().mask;
        for (long rest = changed; rest != 0; rest &= rest - 1) {
            coverComponent(entity, row, Long.numberOfTrailingZeros(rest));
        }
        for (int i = SampleLayout.TELEPORTS + 1; i < layout.stateWidth; i++) {
            int lane = layout.lanes[i];
            boolean isShownInSteps =
                    !layout.field(i).blends() && layout.field(i).audience() == Audience.EVERYONE;
            if (isShownInSteps
                    && schema.hasLane(played.mask(row), lane)
                    && played.get(lane, row) != replica.value(first, i)) {
                entity.cover(lane, played.get(lane, row));
            }
        }
    }

    private void despawned(int row) {
        if (played.has(row) && (engine.isTicking() || played.overlay(row) != null)) {
            WrittenEntity entity = open(row);
            if (engine.isTicking()) {
                entity.cover(entity.slotOf(0), 1);
                entity.write(engine.tick(), entity.slotOf(0), 0);
            }
            entity.lastMask = played.mask(row);
            for (int lane = 0; lane < schema.laneCount(); lane++) {
                entity.lastValues[lane] = played.get(lane, row);
            }
        }
        played.forget(row);
    }

    private WrittenEntity open(int row) {
        WrittenEntity entity = byId.get(table.id(row));
        if (entity == null) {
            entity = spare.isEmpty() ? new WrittenEntity(schema, visible.newOverlay()) : spare.remove(spare.size() - 1);
            entity.begin(table.id(row));
            entity.overlay.motion.restAt(played, row);
            played.setOverlay(row, entity.overlay);
            entities.add(entity);
            byId.put(entity.id, entity);
        }
        return entity;
    }

    /**
     * Takes the server's answer to the writes up to a snapshot. A replay must follow unless it agrees.
     *
     * @param completeSnapshot the last snapshot as of which every entity is known
     * @param misprediction where to describe a wrong write, or null
     */
    Outcome amend(long snapshot, long completeSnapshot, @Nullable Misprediction misprediction) {
        Outcome outcome = Outcome.AGREES;
        for (int i = 0; i < entities.size(); i++) {
            outcome = outcome.or(checker.check(entities.get(i), snapshot, completeSnapshot, misprediction));
        }
        return outcome;
    }

    /** Puts every entity back to its origin, for a replay. */
    void rewind() {
        for (int i = 0; i < entities.size(); i++) {
            entities.get(i).rewind();
        }
        reassert();
    }

    /** Makes the table hold the current state of every slot. */
    void reassert() {
        for (int i = 0; i < entities.size(); i++) {
            WrittenEntity entity = entities.get(i);
            int row = table.row(entity.id);
            if (entity.exists()) {
                apply(entity, row == Table.NO_ROW ? revive(entity) : row);
            } else if (row != Table.NO_ROW) {
                engine.entities().destroy(row);
            }
        }
    }

    private int revive(WrittenEntity entity) {
        int row = engine.entities().create(entity.id);
        engine.entities().overwrite(row, entity.lastMask, entity.lastValues, 0);
        played.adopt(row);
        played.setOverlay(row, entity.overlay);
        return row;
    }

    private void apply(WrittenEntity entity, int row) {
        engine.entities().setComponents(row, entity.maskOver(played.mask(row), entity.current));
        for (int i = 0; i < entity.slots.size(); i++) {
            int lane = entity.slots.getInt(i);
            if (lane < schema.laneCount()
                    && schema.hasLane(table.mask(row), lane)
                    && table.column(lane)[row] != entity.current[lane]) {
                table.column(lane)[row] = entity.current[lane];
                engine.entities().markOverwritten(row);
            }
        }
    }

    /** Shows the outcome of a tick or a replay: entities that have ended or come back, and the way to new values. */
    void show(double startTime, boolean isCorrection) {
        for (int i = 0; i < entities.size(); i++) {
            WrittenEntity entity = entities.get(i);
            int row = table.row(entity.id);
            showExistence(entity.id, row, startTime);
            if (row != Table.NO_ROW) {
                SmoothedMotion motion = entity.overlay.motion;
                long continuous = motion.catchUp(table.mask(row), table, row);
                if (isCorrection) {
                    motion.correctTo(table, row, continuous, startTime);
                } else {
                    motion.stepTo(table, row, continuous, startTime);
                }
            }
        }
    }

    private void showExistence(long id, int row, double startTime) {
        Replica replica = replicas.find(id);
        RenderEntity shown = visible.find(id);
        if (replica != null) {
            replica.isEndedByPrediction = row == Table.NO_ROW;
        }
        if (shown != null && row == Table.NO_ROW) {
            visible.remove(shown, true);
        } else if (shown == null && row != Table.NO_ROW) {
            visible.stepped(visible.add(id, false), row, startTime);
        }
    }

    /** Hands back each entity whose answer the interpolation timeline has reached, and forgets those that it has ended. */
    void release(long interpolationSnapshot) {
        for (int i = entities.size() - 1; i >= 0; i--) {
            WrittenEntity entity = entities.get(i);
            if (replicas.find(entity.id) == null
                    || (entity.isSettled() && entity.answerSnapshot <= interpolationSnapshot)) {
                close(entity.id);
            }
        }
    }

    /** Forgets the writes to an entity, if there are any. Its row, if that is still played, goes back to its samples. */
    void close(long id) {
        WrittenEntity entity = byId.remove(id);
        if (entity == null) {
            return;
        }
        entities.remove(entity);
        spare.add(entity);
        Replica replica = replicas.find(id);
        if (replica != null) {
            replica.isEndedByPrediction = false;
        }
        RenderEntity shown = visible.find(id);
        if (shown != null) {
            shown.motion.continueFrom(entity.overlay, timelines.shownPredictedTime, visible.timeOf(shown));
        }
        int row = table.row(id);
        if (row != Table.NO_ROW && played.has(row)) {
            played.setOverlay(row, null);
            played.restore(row);
        }
    }
}
