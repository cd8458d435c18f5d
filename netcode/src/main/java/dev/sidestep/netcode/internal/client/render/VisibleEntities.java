package dev.sidestep.netcode.internal.client.render;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.time.Timelines;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The entities as the game knows them. Rows come and go during a rollback; these change only with its outcome, and
 * the game hears of each change once the simulation is whole again.
 */
public final class VisibleEntities {
    public final int[] blendedLanes;

    private final Schema schema;
    private final Table table;
    private final Timelines timelines;
    private final Long2ObjectHashMap<RenderEntity> byId = new Long2ObjectHashMap<>();
    private final List<RenderEntity> spare = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final LongArrayList changedIds = new LongArrayList();

    public VisibleEntities(Schema schema, Table table, Timelines timelines) {
        this.schema = schema;
        this.table = table;
        this.timelines = timelines;
        blendedLanes = schema.lanesWhere(FieldSpec::blends);
    }

    public @Nullable RenderEntity find(long id) {
        return byId.get(id);
    }

    public RenderEntity add(long id, boolean spawned) {
        RenderEntity entity = spare.isEmpty() ? new RenderEntity(schema, blendedLanes) : spare.remove(spare.size() - 1);
        entity.id = id;
        entity.predicted = false;
        entity.mask = 0;
        entity.audience = Audience.OWNER;
        entity.forgetSample();
        entity.motion.clearError();
        byId.put(id, entity);
        note(spawned ? Change.SPAWNED : Change.ENTERED_VIEW, id);
        return entity;
    }

    public void remove(RenderEntity entity, boolean despawned) {
        byId.remove(entity.id);
        spare.add(entity);
        note(despawned ? Change.DESPAWNED : Change.LEFT_VIEW, entity.id);
    }

    /** The moment at which an entity is drawn. */
    double timeOf(RenderEntity entity) {
        return entity.predicted ? timelines.predicted : timelines.interpolationTime;
    }

    /** Moves an entity to the other timeline. It stays where it is drawn, and is blended from there. */
    public void setPredicted(RenderEntity entity, boolean predicted) {
        entity.motion.stopAt(timeOf(entity));
        entity.predicted = predicted;
        entity.audience = Audience.OWNER;
        entity.forgetSample();
    }

    /**
     * Takes over a row's components and teleport count, and returns the components whose old values lead up to the new
     * ones: none after a teleport, and never one that was just added.
     */
    public long catchUp(RenderEntity entity, int row) {
        int teleports = table.column(Identity.TELEPORTS_LANE)[row];
        long continuous = entity.mask & table.mask(row);
        if (entity.mask != 0 && teleports != entity.teleports) {
            continuous = 0;
            entity.motion.clearError();
            note(Change.TELEPORTED, entity.id);
        }
        entity.mask = table.mask(row);
        entity.teleports = teleports;
        return continuous;
    }

    /** After a tick: the entity is drawn from where its last segment ended to the row's values, over one tick. */
    public void stepped(RenderEntity entity, int row, double startTime) {
        SmoothedMotion motion = entity.motion;
        long continuous = catchUp(entity, row);
        for (int lane : blendedLanes) {
            int value = table.column(lane)[row];
            double last = motion.at(lane, Double.POSITIVE_INFINITY);
            motion.perTick[lane] =
                    schema.hasLane(continuous, lane) ? schema.field(lane).difference(last, value) : 0;
            motion.start[lane] = value - motion.perTick[lane];
        }
        motion.startTime = startTime;
        motion.spanTicks = 1;
    }

    /** After a correction: the segment now ends at the row's values. Returns how far that moved it, in fixed point. */
    public double corrected(RenderEntity entity, int row, double startTime, long nowNs) {
        SmoothedMotion motion = entity.motion;
        long continuous = catchUp(entity, row);
        motion.beginJump(Double.POSITIVE_INFINITY);
        for (int lane : blendedLanes) {
            motion.perTick[lane] = schema.hasLane(continuous, lane) ? motion.perTick[lane] : 0;
            motion.start[lane] = table.column(lane)[row] - motion.perTick[lane];
        }
        motion.startTime = startTime;
        motion.spanTicks = 1;
        return motion.endJump(continuous, Double.POSITIVE_INFINITY, nowNs);
    }

    private void note(Change change, long id) {
        changes.add(change);
        changedIds.addLong(id);
    }

    public void announceChanges(EntityChangeListener listener) {
        for (int i = 0; i < changes.size(); i++) {
            listener.entityChanged(changes.get(i), changedIds.getLong(i));
        }
        changes.clear();
        changedIds.clear();
    }
}
