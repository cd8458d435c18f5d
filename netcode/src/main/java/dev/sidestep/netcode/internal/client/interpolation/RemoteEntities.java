package dev.sidestep.netcode.internal.client.interpolation;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.status.Counter;

/** Plays the entities that are not predicted along the interpolation timeline: they appear, take their samples, and go. */
public final class RemoteEntities {
    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final Replicas replicas;
    private final VisibleEntities visible;
    private final PlayedRows played;
    private final Counters counters;
    private final Interpolator interpolator;
    private final RemoteSimulator simulator;
    private long simulatedTick;
    private boolean anySimulated;

    // Of the latest pass over the replicas.
    private boolean anyAppeared;
    private boolean anyAwaitsParent;

    public RemoteEntities(Engine engine, RenderState renderState, double maxExtrapolationTicks, Counters counters) {
        this.engine = engine;
        cadence = renderState.cadence;
        replicas = renderState.replicas;
        visible = renderState.visible;
        played = renderState.played;
        this.counters = counters;
        table = engine.table();
        interpolator = new Interpolator(engine, cadence, visible, played, maxExtrapolationTicks);
        simulator = new RemoteSimulator(engine, cadence, visible, played, maxExtrapolationTicks);
    }

    /** Moves everything on to an interpolation time. Returns whether any system ran. */
    public boolean advance(double interpolationTime) {
        long interpolationTick = cadence.originTick() + (long) Math.floor(interpolationTime);
        // A simulated entity is drawn between two ticks, so it has to be one ahead.
        boolean ran = anySimulated && interpolationTick + 1 > simulatedTick && simulateOn(interpolationTick + 1);
        simulatedTick = interpolationTick + 1;
        anySimulated = false;
        do {
            anyAppeared = false;
            anyAwaitsParent = false;
            for (int i = replicas.all.size() - 1; i >= 0; i--) {
                play(i, interpolationTime, cadence.snapshotOf(interpolationTick));
            }
        } while (anyAppeared && anyAwaitsParent);
        return simulator.catchUp(simulatedTick) || ran;
    }

    private void play(int index, double interpolationTime, long interpolationSnapshot) {
        Replica replica = replicas.all.get(index);
        RenderEntity entity = visible.find(replica.id);
        if (entity != null && entity.predicted) {
            return;
        }
        if (replica.isGone() && replica.goneSnapshot <= interpolationSnapshot) {
            if (entity != null) {
                engine.entities().destroy(table.row(entity.id));
                visible.remove(entity, replica.despawned);
            }
            replicas.discard(index);
            return;
        }
        long snapshot = entity == null
                ? replica.lastSnapshotIn(Replica.NO_SNAPSHOT, interpolationSnapshot)
                : dueSnapshot(
                        replica,
                        entity.sampleSnapshot,
                        interpolationSnapshot,
                        entity.simulated ? cadence.snapshotOf(simulatedTick) : interpolationSnapshot);
        boolean isPlayed = !replica.isPredicted && !replica.role.isPredicted() && !replica.isEndedByPrediction;
        if (snapshot != Replica.NO_SNAPSHOT && isPlayed && !awaitsParent(replica, replica.find(snapshot))) {
            entity = entity == null ? appear(replica) : entity;
            take(entity, replica, snapshot, interpolationTime);
        } else if (entity != null && !entity.simulated) {
            interpolator.refit(entity, replica, interpolationTime);
        }
        anySimulated |= entity != null && entity.simulated;
    }

    /** The sample of an attached entity has no place, so it is not played until the parent is here. */
    private boolean awaitsParent(Replica replica, int place) {
        long parent = replica.parent(place, engine.schema().attachment());
        boolean waits = parent != 0 && table.row(parent) == Table.NO_ROW;
        anyAwaitsParent |= waits;
        return waits;
    }

    private boolean simulateOn(long toTick) {
        for (int i = 0; i < replicas.all.size(); i++) {
            RenderEntity entity = visible.find(replicas.all.get(i).id);
            if (entity != null && entity.simulated && !entity.predicted) {
                simulator.enlist(entity, replicas.all.get(i));
            }
        }
        return simulator.catchUp(toTick);
    }

    private static long dueSnapshot(Replica replica, long after, long interpolationSnapshot, long simulatedSnapshot) {
        if (after == Replica.NO_SNAPSHOT) {
            // It has no sample yet. If its first is still ahead, it waits there for the interpolation timeline.
            return Math.max(replica.firstSnapshotAfter(after), replica.lastSnapshotIn(after, interpolationSnapshot));
        }
        long snapshot = replica.lastSnapshotIn(after, simulatedSnapshot);
        boolean isEarly = snapshot > interpolationSnapshot && !isSimulated(replica.layout(replica.find(snapshot)));
        return isEarly ? replica.lastSnapshotIn(after, interpolationSnapshot) : snapshot;
    }

    private static boolean isSimulated(SampleLayout layout) {
        return layout.audience.simulatesWithoutOwning();
    }

    private RenderEntity appear(Replica replica) {
        anyAppeared = true;
        engine.entities().create(replica.id);
        return visible.add(replica.id, replica.spawned);
    }

    private void take(RenderEntity entity, Replica replica, long snapshot, double interpolationTime) {
        int row = table.row(entity.id);
        int place = replica.find(snapshot);
        SampleLayout layout = replica.layout(place);
        played.take(row, replica, place, entity.audience != layout.audience);
        entity.audience = layout.audience;
        if (!isSimulated(layout)) {
            if (entity.simulated) {
                entity.forgetSample();
            }
            interpolator.advance(entity, replica, row, snapshot, interpolationTime);
            return;
        }
        // A new or interpolated entity is drawn at this sample already. Any other has to be smoothed toward it.
        entity.snapped = entity.simulated || (entity.extrapolating && entity.motion.mask != 0);
        if (!entity.snapped) {
            visible.stepped(entity, row, cadence.timeOfSnapshot(snapshot) - 1);
        } else if (!entity.simulated) {
            entity.motion.stopAt(interpolationTime);
        }
        entity.simulated = true;
        entity.sampleSnapshot = snapshot;
        entity.resting = replica.isResting(place);
        entity.simulatedThroughTick = cadence.tickOf(snapshot);
        simulator.enlist(entity, replica);
    }

    /** Writes where the interpolated entities are drawn into their rows, before a predicted tick. */
    public void place(double interpolationTime) {
        for (int i = 0; i < replicas.all.size(); i++) {
            RenderEntity entity = visible.find(replicas.all.get(i).id);
            if (entity != null && !entity.predicted && !entity.simulated) {
                interpolator.place(entity, table.row(entity.id), interpolationTime);
            }
        }
    }

    public void countUnderruns(double interpolationTime) {
        int moving = 0;
        int underruns = 0;
        for (int i = 0; i < replicas.all.size(); i++) {
            Replica replica = replicas.all.get(i);
            RenderEntity entity = visible.find(replica.id);
            if (entity != null && !entity.predicted && !entity.resting) {
                moving++;
                underruns +=
                        !replica.isGone() && cadence.timeOfSnapshot(replica.newestSnapshot) < interpolationTime ? 1 : 0;
            }
        }
        counters.add(Counter.REMOTE_FRAMES, moving);
        counters.add(Counter.UNDERRUN_FRAMES, underruns);
    }
}
