package dev.sidestep.netcode.internal.client.interpolation;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.client.render.PlayedRows;
import dev.sidestep.netcode.internal.client.render.RenderEntity;
import dev.sidestep.netcode.internal.client.render.SmoothedMotion;
import dev.sidestep.netcode.internal.client.render.VisibleEntities;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;

/** Draws a remote entity on the line from its current sample to its next, and on past the last for a bounded time. */
final class Interpolator {
    private final Engine engine;
    private final Schema schema;
    private final PlayedRows played;
    private final Cadence cadence;
    private final VisibleEntities visible;
    private final double maxExtrapolationTicks;

    Interpolator(
            Engine engine, Cadence cadence, VisibleEntities visible, PlayedRows played, double maxExtrapolationTicks) {
        this.played = played;
        this.engine = engine;
        this.cadence = cadence;
        this.visible = visible;
        this.maxExtrapolationTicks = maxExtrapolationTicks;
        schema = engine.schema();
    }

    /** Moves on to the sample of a snapshot, which the entity's row already holds. */
    void advance(RenderEntity entity, Replica replica, int row, long snapshot, double interpolationTime) {
        long continuous = visible.catchUp(entity, row);
        boolean resting = replica.isResting(replica.find(snapshot));
        boolean hasTrend = !resting && entity.sampleSnapshot >= replica.sinceSnapshot;
        double ticks = hasTrend ? cadence.timeOfSnapshot(snapshot) - departure(entity, snapshot) : 1;
        for (int lane : visible.blendedLanes) {
            double value = schema.field(lane).toNumber(played.get(lane, row));
            boolean moves = hasTrend && schema.hasLane(continuous, lane);
            entity.trendPerTick[lane] = moves ? schema.field(lane).difference(entity.sample[lane], value) / ticks : 0;
            entity.sample[lane] = value;
        }
        entity.sampleSnapshot = snapshot;
        entity.resting = resting;
        // An interpolated segment ends exactly at this sample. An extrapolated one misses it, and needs smoothing.
        fit(entity, replica, entity.extrapolating ? continuous : 0, interpolationTime);
    }

    /** Takes account of samples that have come since the segment was set. */
    void refit(RenderEntity entity, Replica replica, double interpolationTime) {
        boolean endsAtNextSnapshot = !entity.extrapolating && entity.motion.spanTicks == cadence.ticksPerSnapshot();
        if (entity.fittedVersion != replica.version && (!endsAtNextSnapshot || entity.resting)) {
            fit(entity, replica, entity.motion.mask, interpolationTime);
        }
    }

    private void fit(RenderEntity entity, Replica replica, long smoothedComponents, double interpolationTime) {
        SmoothedMotion motion = entity.motion;
        if (smoothedComponents != 0) {
            motion.beginJump(interpolationTime);
        }
        long nextSnapshot = entity.sampleSnapshot < replica.sinceSnapshot
                ? Replica.NO_SNAPSHOT
                : replica.firstSnapshotAfter(entity.sampleSnapshot);
        int next = nextSnapshot == Replica.NO_SNAPSHOT ? Replica.ABSENT : replica.find(nextSnapshot);
        entity.extrapolating =
                next == Replica.ABSENT || replica.value(next, SampleLayout.TELEPORTS) != motion.teleports;
        motion.startTime =
                entity.extrapolating ? cadence.timeOfSnapshot(entity.sampleSnapshot) : departure(entity, nextSnapshot);
        motion.spanTicks =
                entity.extrapolating ? maxExtrapolationTicks : cadence.timeOfSnapshot(nextSnapshot) - motion.startTime;
        // An offset from another parent is nothing to blend toward.
        boolean keepsParent = entity.extrapolating || motion.parent == 0 || parentIn(replica, next) == motion.parent;
        long blended = keepsParent ? motion.mask : motion.mask & ~schema.attachment().mask;
        for (int lane : visible.blendedLanes) {
            int index = entity.extrapolating
                    ? SampleLayout.ABSENT
                    : replica.layout(next).indexOf(lane);
            motion.start[lane] = entity.sample[lane];
            if (index == SampleLayout.ABSENT || !schema.hasLane(blended, lane)) {
                motion.perTick[lane] = entity.trendPerTick[lane];
            } else {
                double target = schema.field(lane).toNumber(replica.value(next, index));
                motion.perTick[lane] = schema.field(lane).difference(entity.sample[lane], target) / motion.spanTicks;
            }
        }
        entity.fittedVersion = replica.version;
        if (smoothedComponents != 0) {
            motion.endJump(smoothedComponents, interpolationTime);
        }
    }

    private long parentIn(Replica replica, int place) {
        int index = replica.layout(place).indexOf(schema.attachment().parent);
        return index == SampleLayout.ABSENT
                ? 0
                : FieldSpec.joinLanes(replica.value(place, index), replica.value(place, index + 1));
    }

    /** When the entity set out for a later snapshot's sample. One at rest is not sent, so it rested until just before. */
    private double departure(RenderEntity entity, long toSnapshot) {
        return cadence.timeOfSnapshot(entity.resting ? toSnapshot - 1 : entity.sampleSnapshot);
    }

    /** Writes where the entity is drawn into its row, for predicted systems to collide with and aim at. */
    void place(RenderEntity entity, int row, double interpolationTime) {
        long mask = entity.motion.mask;
        boolean isChanged = false;
        for (int lane : visible.blendedLanes) {
            if (schema.hasLane(mask, lane) && !schema.followsParent(mask, lane)) {
                isChanged |=
                        played.set(lane, row, schema.field(lane).nearest(entity.motion.at(lane, interpolationTime)));
            }
        }
        if (isChanged) {
            engine.entities().markOverwritten(row);
        }
    }
}
