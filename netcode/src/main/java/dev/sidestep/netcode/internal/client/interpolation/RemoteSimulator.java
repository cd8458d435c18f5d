package dev.sidestep.netcode.internal.client.interpolation;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.RowSet;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the game's systems on remote entities, on the interpolation timeline and with the inputs that the server applied. So
 * between two samples, and for a bounded time after the last, an entity still follows walls and arcs.
 */
final class RemoteSimulator {
    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final VisibleEntities visible;
    private final PlayedRows played;
    private final long maxExtrapolationTicks;
    private final RowList rows;
    private final List<RenderEntity> entities = new ArrayList<>();
    private final List<Replica> replicas = new ArrayList<>();

    RemoteSimulator(
            Engine engine, Cadence cadence, VisibleEntities visible, PlayedRows played, double maxExtrapolationTicks) {
        this.played = played;
        this.engine = engine;
        this.cadence = cadence;
        this.visible = visible;
        this.maxExtrapolationTicks = Math.max((long) maxExtrapolationTicks, cadence.ticksPerSnapshot());
        table = engine.table();
        rows = new RowList(table);
    }

    /** Lists an entity that has not yet reached the tick of the next {@link #catchUp}. */
    void enlist(RenderEntity entity, Replica replica) {
        entities.add(entity);
        replicas.add(replica);
    }

    /**
     * Simulates the listed entities up to a tick. One that was just snapped to a sample has the difference blended away;
     * any other moves on smoothly. Returns whether any system ran.
     */
    boolean catchUp(long toTick) {
        long fromTick = toTick;
        for (int i = 0; i < entities.size(); i++) {
            fromTick = Math.min(fromTick, entities.get(i).simulatedThroughTick);
        }
        boolean ran = false;
        long predictedTick = engine.tick();
        for (long tick = Math.max(fromTick, toTick - 2 * maxExtrapolationTicks) + 1; tick <= toTick; tick++) {
            ran |= step(tick);
        }
        engine.setTick(predictedTick);
        if (ran) {
            undoWritesToOthers();
        }
        for (int i = 0; i < entities.size(); i++) {
            RenderEntity entity = entities.get(i);
            entity.simulatedThroughTick = Math.max(entity.simulatedThroughTick, toTick);
            if (entity.snapped) {
                entity.snapped = false;
                visible.corrected(entity, table.row(entity.id), timeBefore(toTick));
            }
        }
        entities.clear();
        replicas.clear();
        return ran;
    }

    /** Undoes what simulated systems wrote to other entities. If one is at rest on the server, no sample would correct it. */
    private void undoWritesToOthers() {
        RowSet written = played.findWritten();
        for (int i = 0; i < written.size(); i++) {
            played.restore(written.get(i));
        }
    }

    private boolean step(long tick) {
        rows.clear();
        for (int i = 0; i < entities.size(); i++) {
            RenderEntity entity = entities.get(i);
            if (entity.simulatedThroughTick < tick && isMoving(entity, replicas.get(i), tick)) {
                applyInput(replicas.get(i), table.row(entity.id), tick);
                rows.insert(table.row(entity.id));
            }
        }
        boolean runs = rows.size() > 0;
        if (runs) {
            engine.setTick(tick - 1);
            engine.stepRemote(rows);
            keepResults();
        }
        for (int i = 0; i < entities.size(); i++) {
            RenderEntity entity = entities.get(i);
            if (entity.simulatedThroughTick < tick && !entity.snapped) {
                visible.stepped(entity, table.row(entity.id), timeBefore(tick));
            }
        }
        return runs;
    }

    private boolean isMoving(RenderEntity entity, Replica replica, long tick) {
        if (!entity.resting) {
            return tick - cadence.tickOf(entity.sampleSnapshot) <= maxExtrapolationTicks;
        }
        return replica.find(snapshotAtOrAfter(tick)) != Replica.ABSENT;
    }

    /** Gives a row the input of a tick, if the sample that ends that tick's snapshot has come. Otherwise its input holds. */
    private void applyInput(Replica replica, int row, long tick) {
        long snapshot = snapshotAtOrAfter(tick);
        int place = replica.find(snapshot);
        if (place == Replica.ABSENT) {
            return;
        }
        SampleLayout layout = replica.layout(place);
        int ticksBack = (int) (cadence.tickOf(snapshot) - tick);
        if (ticksBack > layout.earlierTicks || layout.isQuantised() || layout.mask != table.mask(row)) {
            return;
        }
        for (int i = 0, input = 0; i < layout.stateWidth; i++) {
            if (layout.field(i).isInput()) {
                int index = ticksBack == 0 ? i : layout.stateWidth + (ticksBack - 1) * layout.inputWidth + input;
                played.set(layout.lanes[i], row, replica.value(place, index));
                input++;
            }
        }
    }

    /** The server sends what remote entities spawn, so those would appear twice. */
    private void keepResults() {
        for (int i = 0; i < rows.size(); i++) {
            if (played.has(rows.get(i))) {
                played.adopt(rows.get(i));
            } else {
                engine.entities().destroy(rows.get(i));
            }
        }
    }

    private long snapshotAtOrAfter(long tick) {
        return cadence.snapshotOf(tick - 1) + 1;
    }

    private double timeBefore(long tick) {
        return (double) (tick - 1 - cadence.originTick());
    }
}
