package dev.sidestep.netcode.internal.client.render;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.decode.Replicas;
import dev.sidestep.netcode.internal.client.time.Timelines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;

/** What there is to draw as of the last poll, in raw values. */
public final class RenderState {
    private final Engine engine;
    private final Cadence cadence;
    private final VisibleEntities visible;
    private final Replicas replicas;
    private final Timelines timelines;
    public long nowNs;

    public RenderState(
            Engine engine, Cadence cadence, VisibleEntities visible, Replicas replicas, Timelines timelines) {
        this.engine = engine;
        this.cadence = cadence;
        this.visible = visible;
        this.replicas = replicas;
        this.timelines = timelines;
    }

    /** The value of a lane of the entity in a row, on its own timeline, with or without what is left of its errors. */
    public double value(int row, int lane, boolean smoothed) {
        RenderEntity entity = visible.find(engine.table().id(row));
        if (entity == null || !engine.schema().field(lane).blends()) {
            return engine.table().column(lane)[row];
        }
        double onSegment = entity.motion.at(lane, visible.timeOf(entity));
        return engine.schema()
                .field(lane)
                .nearest(smoothed ? onSegment + entity.motion.errorAt(lane, nowNs) : onSegment);
    }

    /** The newest value that the server has sent, if it has sent any. */
    public int newestReceived(long entity, int lane, int ifNone) {
        Replica replica = replicas.find(entity);
        int place = replica == null ? Replica.ABSENT : replica.find(replica.newestSnapshot);
        int index =
                replica == null ? SampleLayout.ABSENT : replica.layout(place).indexOf(lane);
        return replica == null || index == SampleLayout.ABSENT ? ifNone : replica.value(place, index);
    }

    public boolean isPredicted(long id) {
        RenderEntity entity = visible.find(id);
        return entity != null && entity.predicted;
    }

    public int knownCount() {
        return replicas.all.size();
    }

    /** The known entity at an index, or 0 unless it is shown on the interpolation timeline. */
    public long remoteAt(int index) {
        RenderEntity entity = visible.find(replicas.all.get(index).id);
        return entity == null || entity.predicted ? 0 : entity.id;
    }

    /** The moment at which remote entities are shown, in ticks since the cadence's origin. */
    public double interpolationTime() {
        return timelines.interpolationTime;
    }

    public Cadence cadence() {
        return cadence;
    }
}
