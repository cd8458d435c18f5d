package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Shape;

/** What there is to draw as of the last poll, in raw values. */
public final class Picture {
    private final Engine engine;
    private final Cadence cadence;
    private final Scene scene;
    private final Replicas replicas;
    private final Timelines timelines;
    long nowNs;

    Picture(Engine engine, Cadence cadence, Scene scene, Replicas replicas, Timelines timelines) {
        this.engine = engine;
        this.cadence = cadence;
        this.scene = scene;
        this.replicas = replicas;
        this.timelines = timelines;
    }

    /** The value of a lane of the entity in a row, on its own timeline, with or without what is left of its errors. */
    public double value(int row, int lane, boolean smoothed) {
        Figure figure = scene.find(engine.table().id(row));
        if (figure == null || !engine.schema().field(lane).blends()) {
            return engine.table().column(lane)[row];
        }
        double onLeg = figure.motion.at(lane, scene.timeOf(figure));
        return engine.schema().field(lane).nearest(smoothed ? onLeg + figure.motion.errorAt(lane, nowNs) : onLeg);
    }

    /** The newest value that the server has sent, if it has sent any. */
    public int newestReceived(long entity, int lane, int ifNone) {
        Replica replica = replicas.find(entity);
        int place = replica == null ? Replica.ABSENT : replica.find(replica.newestFrame);
        int index = replica == null ? Shape.ABSENT : replica.shape(place).indexOf(lane);
        return replica == null || index == Shape.ABSENT ? ifNone : replica.values[replica.offset(place) + index];
    }

    public boolean isPredicted(long entity) {
        Figure figure = scene.find(entity);
        return figure != null && figure.predicted;
    }

    public int knownCount() {
        return replicas.all.size();
    }

    /** The known entity at an index, or 0 unless it is shown on the delayed timeline. */
    public long remoteAt(int index) {
        Figure figure = scene.find(replicas.all.get(index).id);
        return figure == null || figure.predicted ? 0 : figure.id;
    }

    /** The moment at which remote entities are shown, in ticks since the cell's first. */
    public double shownTime() {
        return timelines.shown;
    }

    public Cadence cadence() {
        return cadence;
    }

    public double roundTripNs() {
        return cadence.nanosOf(timelines.roundTripTicks());
    }

    public double jitterNs() {
        return cadence.nanosOf(timelines.jitterTicks());
    }

    public double inputWaitNs() {
        return cadence.nanosOf(timelines.inputWaitTicks());
    }

    public double interpolationDelayNs() {
        return cadence.nanosOf(timelines.interpolationDelayTicks());
    }
}
