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
    private final PlayedRows played;
    private final Timelines timelines;
    private final Long2ObjectHashMap<RenderEntity> byId = new Long2ObjectHashMap<>();
    private final List<RenderEntity> spare = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final LongArrayList changedIds = new LongArrayList();

    public VisibleEntities(Schema schema, Table table, PlayedRows played, Timelines timelines) {
        this.played = played;
        this.schema = schema;
        this.table = table;
        this.timelines = timelines;
        blendedLanes = schema.lanesWhere(FieldSpec::blends);
    }

    public @Nullable RenderEntity find(long id) {
        return byId.get(id);
    }

    public RenderEntity add(long id, boolean spawned) {
        RenderEntity entity = spare.isEmpty() ? new RenderEntity(newMotion()) : spare.remove(spare.size() - 1);
        entity.id = id;
        entity.predicted = false;
        entity.isInHandover = false;
        entity.motion.mask = 0;
        entity.audience = Audience.OWNER;
        entity.forgetSample();
        entity.motion.clearError();
        byId.put(id, entity);
        note(spawned ? Change.SPAWNED : Change.ENTERED_VIEW, id);
        return entity;
    }

    public Overlay newOverlay() {
        return new Overlay(schema, newMotion());
    }

    private SmoothedMotion newMotion() {
        return new SmoothedMotion(schema, timelines, blendedLanes);
    }

    public void remove(RenderEntity entity, boolean despawned) {
        byId.remove(entity.id);
        spare.add(entity);
        note(despawned ? Change.DESPAWNED : Change.LEFT_VIEW, entity.id);
    }

    /** The moment at which an entity is drawn. */
    public double timeOf(RenderEntity entity) {
        if (entity.isInHandover) {
            return entity.shownTime;
        }
        return entity.predicted ? timelines.shownPredictedTime : timelines.interpolationTime;
    }

    /** Moves an entity to the other timeline. It stays where it is drawn, and is blended from there. */
    public void setPredicted(RenderEntity entity, boolean predicted) {
        // At the end of a handover it is on its way from one sample to the next already, and moves on.
        boolean isBetweenSamples = entity.isInHandover && !entity.extrapolating && entity.lag == 1;
        if (!isBetweenSamples) {
            entity.motion.stopAt(timeOf(entity));
        }
        entity.isInHandover = false;
        entity.predicted = predicted;
        entity.audience = Audience.OWNER;
        entity.forgetSample();
        entity.extrapolating = !isBetweenSamples;
    }

    /** As {@link SmoothedMotion#catchUp}, for a row. What breaks the entity's path ends its handover. */
    public long catchUp(RenderEntity entity, int row) {
        SmoothedMotion motion = entity.motion;
        int teleports = played.get(Identity.TELEPORTS_LANE, row);
        if (motion.mask != 0 && teleports != motion.teleports) {
            note(Change.TELEPORTED, entity.id);
        }
        entity.isInHandover &=
                teleports == motion.teleports && !schema.attachment().isIn(motion.mask | played.mask(row));
        return motion.catchUp(played.mask(row), played, row);
    }

    public void stepped(RenderEntity entity, int row, double startTime) {
        long continuous = catchUp(entity, row);
        if (!entity.isInHandover) {
            entity.motion.stepTo(table, row, continuous, startTime);
        }
    }

    /** Returns how far the correction moved the entity, in fixed point. */
    public double corrected(RenderEntity entity, int row, double startTime) {
        long continuous = catchUp(entity, row);
        return entity.isInHandover ? 0 : entity.motion.correctTo(table, row, continuous, startTime);
    }

    private void note(Change change, long id) {
        // The match is always there, so a game that gives each entity a sprite need not pass it over.
        if (schema.isMatch(id)) {
            return;
        }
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
