package dev.sidestep.netcode.internal.client.prediction;

import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Role;
import java.util.ArrayList;
import java.util.List;

/** Which entities a client predicts: their rows, how they come into prediction and leave it, and how they are shown. */
final class PredictedEntities {
    final RowList rows;

    private final Table table;
    private final Replicas replicas;
    private final PlayedRows played;
    private final VisibleEntities visible;
    private final PredictedHistory history;
    private final Journal journal;
    private final Handovers handovers;
    private final List<RenderEntity> shown = new ArrayList<>();

    PredictedEntities(
            Table table,
            Replicas replicas,
            PlayedRows played,
            VisibleEntities visible,
            PredictedHistory history,
            Journal journal,
            Handovers handovers) {
        this.table = table;
        this.replicas = replicas;
        this.played = played;
        this.visible = visible;
        this.history = history;
        this.journal = journal;
        this.handovers = handovers;
        rows = new RowList(table);
    }

    /**
     * Lets go of the entities that the server no longer has predicted, each once it has been handed over. They keep their rows,
     * so the game loses nothing. Returns whether there were any.
     */
    boolean release(long tick) {
        // A spawn that was predicted stays in prediction until it is handed over, whatever role the server gives it.
        // The history also has the spawns that have since ended.
        for (int i = 0; i < shown.size(); i++) {
            keepPredicting(shown.get(i).id);
        }
        for (int i = 0; i < history.count(tick); i++) {
            keepPredicting(history.id(tick, i));
        }
        int before = shown.size();
        for (int i = replicas.predicted.size() - 1; i >= 0; i--) {
            Replica replica = replicas.predicted.get(i);
            if (!replica.role.isPredicted()) {
                releaseIfDue(replica, tick);
            }
        }
        if (shown.size() == before) {
            return false;
        }
        rows.clear();
        for (int i = 0; i < shown.size(); i++) {
            rows.insert(table.row(shown.get(i).id));
        }
        return true;
    }

    private void keepPredicting(long id) {
        Replica replica = replicas.find(id);
        if (replica != null && !replica.isGone()) {
            replicas.setPredicted(replica, true);
        }
    }

    private void releaseIfDue(Replica replica, long tick) {
        RenderEntity entity = visible.find(replica.id);
        if (entity == null || !entity.predicted) {
            // One that prediction has despawned stays listed as predicted. Interpolation would show it again.
            replicas.setPredicted(replica, entity == null && history.entryOf(tick, replica.id) != RowLog.ABSENT);
            return;
        }
        int row = table.row(entity.id);
        if (handovers.fallBack(entity, replica, row) || replicas.predicted.size() > 2 * Role.MAX_PREDICTED) {
            replicas.setPredicted(replica, false);
            shown.remove(entity);
            visible.setPredicted(entity, false);
            played.take(row, replica, replica.newest(), true);
            entity.audience = replica.layout(replica.newest()).audience;
            journal.takeOver(row, replica);
        }
    }

    /** Takes over the remote entities that are now among the rows, before a replay can end them unnoticed. */
    void claim() {
        for (int i = 0; i < rows.size(); i++) {
            long id = table.id(rows.get(i));
            played.forget(rows.get(i));
            journal.close(id);
            RenderEntity entity = visible.find(id);
            if (entity != null && !entity.predicted) {
                handovers.beginAhead(claim(entity));
            }
        }
    }

    private RenderEntity claim(RenderEntity entity) {
        visible.setPredicted(entity, true);
        shown.add(entity);
        return entity;
    }

    void showTick(double startTime) {
        removeEnded();
        for (int i = 0; i < rows.size(); i++) {
            visible.stepped(entityAt(rows.get(i)), rows.get(i), startTime);
        }
    }

    /** Returns how far the replay has moved one of the entities, in fixed point. */
    double showReplay(double startTime, long measuredEntity) {
        removeEnded();
        double measured = 0;
        for (int i = 0; i < rows.size(); i++) {
            RenderEntity entity = entityAt(rows.get(i));
            Replica replica = entity.isInHandover ? replicas.find(entity.id) : null;
            if (replica != null) {
                handovers.skipIfStill(entity, replica, rows.get(i));
            }
            double distance = visible.corrected(entity, rows.get(i), startTime);
            measured = entity.id == measuredEntity ? distance : measured;
        }
        return measured;
    }

    void advanceHandovers() {
        for (int i = 0; i < shown.size(); i++) {
            RenderEntity entity = shown.get(i);
            Replica replica = entity.isInHandover ? replicas.find(entity.id) : null;
            if (replica != null) {
                handovers.advance(entity, replica, table.row(entity.id));
            }
        }
        handovers.endFrame();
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

    void removeEnded() {
        for (int i = shown.size() - 1; i >= 0; i--) {
            RenderEntity entity = shown.get(i);
            if (table.row(entity.id) == Table.NO_ROW) {
                Replica replica = replicas.find(entity.id);
                boolean leftView = replica != null && replica.isGone() && !replica.despawned;
                visible.remove(shown.remove(i), !leftView);
            }
        }
    }
}
