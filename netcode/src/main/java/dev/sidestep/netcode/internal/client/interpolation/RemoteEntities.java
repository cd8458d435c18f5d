package dev.sidestep.netcode.internal.client.interpolation;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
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
    private final Counters counters;
    private final Interpolator interpolator;
    private final RemoteSimulator simulator;
    private long simulatedTick;
    private boolean anySimulated;

    public RemoteEntities(
            Engine engine,
            Cadence cadence,
            Replicas replicas,
            VisibleEntities visible,
            double maxExtrapolationTicks,
            Counters counters) {
        this.engine = engine;
        this.cadence = cadence;
        this.replicas = replicas;
        this.visible = visible;
        this.counters = counters;
        table = engine.table();
        interpolator = new Interpolator(engine, cadence, visible, maxExtrapolationTicks);
        simulator = new RemoteSimulator(engine, cadence, visible, maxExtrapolationTicks);
    }

    /** Moves everything on to an interpolation time. Returns whether any system ran. */
    public boolean advance(double interpolationTime, long nowNs) {
        long interpolationTick = cadence.originTick() + (long) Math.floor(interpolationTime);
        // A simulated entity is drawn between two ticks, so it has to be one ahead.
        boolean ran = anySimulated && interpolationTick + 1 > simulatedTick && simulateOn(interpolationTick + 1, nowNs);
        simulatedTick = interpolationTick + 1;
        long interpolationSnapshot = cadence.snapshotOf(interpolationTick);
        long simulatedSnapshot = cadence.snapshotOf(simulatedTick);
        anySimulated = false;
        for (int i = replicas.all.size() - 1; i >= 0; i--) {
            Replica replica = replicas.all.get(i);
            RenderEntity entity = visible.find(replica.id);
            if (entity != null && entity.predicted) {
                continue;
            }
            if (replica.isGone() && replica.goneSnapshot <= interpolationSnapshot) {
                if (entity != null) {
                    engine.entities().destroy(table.row(entity.id));
                    visible.remove(entity, replica.despawned);
                }
                replicas.discard(i);
                continue;
            }
            long snapshot = entity == null
                    ? replica.lastSnapshotIn(Replica.NO_SNAPSHOT, interpolationSnapshot)
                    : dueSnapshot(
                            replica,
                            entity.sampleSnapshot,
                            interpolationSnapshot,
                            entity.simulated ? simulatedSnapshot : interpolationSnapshot);
            if (snapshot != Replica.NO_SNAPSHOT && !replica.role.isPredicted()) {
                entity = entity == null ? appear(replica) : entity;
                take(entity, replica, snapshot, interpolationTime, nowNs);
            } else if (entity != null && !entity.simulated) {
                interpolator.refit(entity, replica, interpolationTime, nowNs);
            }
            anySimulated |= entity != null && entity.simulated;
        }
        ran |= simulator.catchUp(simulatedTick, nowNs);
        engine.entities().flush();
        return ran;
    }

    private boolean simulateOn(long toTick, long nowNs) {
        for (int i = 0; i < replicas.all.size(); i++) {
            RenderEntity entity = visible.find(replicas.all.get(i).id);
            if (entity != null && entity.simulated && !entity.predicted) {
                simulator.enlist(entity, replicas.all.get(i));
            }
        }
        return simulator.catchUp(toTick, nowNs);
    }

    private static long dueSnapshot(Replica replica, long after, long interpolationSnapshot, long simulatedSnapshot) {
        if (after == Replica.NO_SNAPSHOT) {
            // It has just left prediction, and waits at its first sample for the interpolation timeline.
            return Math.max(replica.firstSnapshotAfter(after), replica.lastSnapshotIn(after, interpolationSnapshot));
        }
        long snapshot = replica.lastSnapshotIn(after, simulatedSnapshot);
        boolean isEarly = snapshot > interpolationSnapshot
                && replica.layout(replica.find(snapshot)).isQuantised();
        return isEarly ? replica.lastSnapshotIn(after, interpolationSnapshot) : snapshot;
    }

    private RenderEntity appear(Replica replica) {
        engine.entities().create(replica.id);
        return visible.add(replica.id, replica.spawned);
    }

    private void take(RenderEntity entity, Replica replica, long snapshot, double interpolationTime, long nowNs) {
        int row = table.row(entity.id);
        int place = replica.find(snapshot);
        SampleLayout layout = replica.layout(place);
        engine.entities().setComponents(row, layout.mask);
        for (int i = 0; i < layout.stateWidth; i++) {
            table.column(layout.lanes[i])[row] = layout.field(i).clamp(replica.value(place, i));
        }
        engine.entities().markOverwritten(row);
        if (entity.audience != layout.audience) {
            resetUnsent(row, layout);
            entity.audience = layout.audience;
        }
        if (layout.isQuantised()) {
            if (entity.simulated) {
                entity.forgetSample();
            }
            interpolator.advance(entity, replica, row, snapshot, interpolationTime, nowNs);
            return;
        }
        // A new or interpolated entity is drawn at this sample already. Any other has to be smoothed toward it.
        entity.snapped = entity.simulated || (entity.extrapolating && entity.mask != 0);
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

    /** What an earlier mode was sent and this one is not would otherwise keep its last value for ever. */
    private void resetUnsent(int row, SampleLayout layout) {
        Schema schema = engine.schema();
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            if (layout.indexOf(lane) == SampleLayout.ABSENT && schema.hasLane(layout.mask, lane)) {
                table.column(lane)[row] = schema.field(lane).initial();
            }
        }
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
