package dev.sidestep.netcode.internal.server.history;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.schema.TeamLanes;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.codec.SampleLayouts;
import dev.sidestep.netcode.internal.codec.SampleStore;
import java.util.Arrays;

/**
 * A cell's recent ticks, as the samples that interpolating clients are sent. State is quantised once here, however many clients receive it.
 * Every tick is recorded, since clients take their snapshots in turns.
 */
public final class WorldHistory {
    /** Places are in 256ths of a unit here, so that the square of any distance fits a long. */
    public static final int PLACE_DROPPED_BITS = 8;

    // What every client asks about an entity lies in one flat array, so that it costs one cache line.
    public static final int X = 0;
    public static final int Y = 1;
    public static final int TICKS_SINCE_CHANGE = 2;

    /** Ticks since it had an event or changed components. Always 0 for one that is unplaced, pinned, spawned by a system, in an attachment or not the same to every team. */
    public static final int TICKS_SINCE_NOTABLE = 3;

    public static final int SUMMARY_STRIDE = 4;

    private static final int MAX_TICKS_SINCE = 1 << 30;
    private static final int RING_TICKS = 512;
    private static final double MAX_DEPTH_SECONDS = 2.5;

    public final Schema schema;
    public final Table table;
    public final SampleLayouts layouts;
    public final EntityRegistry entities;
    public final EventHistory events;
    public final InputWindow inputs;
    public final AttachmentTree attachments;
    public final SampleStore samples = new SampleStore(RING_TICKS);

    private final Engine engine;
    private final int ticksPerSnapshot;
    private final int longDepthTicks;
    private int[] summaries = new int[0];
    private int depthTicks;
    private int heldTicks;
    private long tick;

    /** @param rewindTicks how far back lag compensation may ask */
    public WorldHistory(Engine engine, Cadence cadence, int rewindTicks) {
        this.engine = engine;
        schema = engine.schema();
        table = engine.table();
        layouts = new SampleLayouts(schema, cadence);
        entities = new EntityRegistry(table);
        attachments = new AttachmentTree(engine, entities);
        events = new EventHistory(schema);
        inputs = new InputWindow(schema, table, layouts.earlierTicks());
        ticksPerSnapshot = cadence.ticksPerSnapshot();
        depthTicks = Math.max(rewindTicks + ticksPerSnapshot, (Baselines.COUNT + 1) * ticksPerSnapshot + 1);
        longDepthTicks =
                (int) Math.min(cadence.historySnapshots() * ticksPerSnapshot, MAX_DEPTH_SECONDS * cadence.tickRateHz());
        tick = engine.tick();
        engine.entities().observeDespawns(this::despawned);
    }

    /** The latest tick that was recorded. */
    public long tick() {
        return tick;
    }

    /** How many ticks are held, up to and with the latest. */
    public int heldTicks() {
        return heldTicks;
    }

    /** How many ticks are held once there have been that many. */
    public int depthTicks() {
        return depthTicks;
    }

    /** Keeps ticks for longer from now on, for a client whose baselines are older than lag compensation needs. */
    public void deepen() {
        depthTicks = Math.max(depthTicks, longDepthTicks);
    }

    /** By entity index times {@link #SUMMARY_STRIDE}. The array is replaced when the world grows. */
    public int[] summaries() {
        return summaries;
    }

    public int x(ReplicatedEntity entity) {
        return summaries[entity.index * SUMMARY_STRIDE + X];
    }

    public int y(ReplicatedEntity entity) {
        return summaries[entity.index * SUMMARY_STRIDE + Y];
    }

    /**
     * Where a lane is kept, from an entity's offset on, or {@link SampleLayout#ABSENT}. The place of an attached entity is not
     * sent, but lag compensation needs it, so it follows the sample.
     */
    int indexOf(SampleLayout layout, int lane) {
        return schema.followsParent(layout.mask, lane) ? layout.width() + schema.axisOf(lane) : layout.indexOf(lane);
    }

    private int widthOf(SampleLayout layout) {
        return layout.width() + (schema.attachment().isIn(layout.mask) ? schema.dimensions() : 0);
    }

    private int laneAt(SampleLayout layout, int index) {
        return index < layout.width() ? layout.lanes[index] : schema.positionLane(index - layout.width());
    }

    private int quantised(int lane, int row) {
        return schema.field(lane).toSample(table.column(lane)[row]);
    }

    /** The living entity in a row. */
    public ReplicatedEntity entityAt(int row) {
        ReplicatedEntity entity = entities.at(row, tick + 1);
        if (entity.index * SUMMARY_STRIDE >= summaries.length) {
            summaries = Arrays.copyOf(summaries, EntityRegistry.roomFor(entity.index) * SUMMARY_STRIDE);
        }
        return entity;
    }

    /** Its place is taken now, because its last events go to those who are near. */
    private void despawned(int row) {
        ReplicatedEntity entity = entityAt(row);
        entity.isPlaced = schema.isPlaced(table.mask(row));
        recordPlace(entity);
        recordTeam(entity);
        entity.secretAncestorTeam = teamOfSecretAbove(row);
        summaries[entity.index * SUMMARY_STRIDE + TICKS_SINCE_NOTABLE] = 0;
        entities.despawn(entity, tick + 1);
    }

    /** Takes note of the tick that just ran. */
    public void recordTick() {
        long next = tick + 1;
        if (heldTicks < depthTicks) {
            samples.open(next);
            heldTicks++;
        } else {
            samples.reuse(next - heldTicks, next);
        }
        forgetDespawned(next - 2L * ticksPerSnapshot);
        boolean hasChildren = false;
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row)) {
                record(entityAt(row), next);
                hasChildren |= EntityIds.lineage(table.id(row)) != 0;
            }
        }
        if (hasChildren) {
            linkFamilies();
        }
        attachments.rebuild();
        for (int i = 0; i < attachments.linked.size(); i++) {
            summaries[attachments.linked.getInt(i) * SUMMARY_STRIDE + TICKS_SINCE_NOTABLE] = 0;
        }
        recordEvents(next);
        inputs.recordTick();
        tick = next;
    }

    private void forgetDespawned(long beforeTick) {
        ReplicatedEntity entity;
        while ((entity = entities.forgetOneBefore(beforeTick)) != null) {
            if (entity.layout != null) {
                samples.release(entity.offset + 1, widthOf(entity.layout) - 1);
            }
        }
    }

    private void record(ReplicatedEntity entity, long now) {
        int teleports = table.column(Identity.TELEPORTS_LANE)[entity.row];
        if (entity.layout == null || teleports != entity.teleports) {
            entity.teleports = teleports;
            entity.arrivalTick = now;
            entity.restartTick = now;
        }
        SampleLayout layout = entity.layout;
        if (layout == null || table.mask(entity.row) != entity.mask) {
            layout = changeLayout(entity, now);
        }
        entity.nextOfFamily = null;
        entity.pinnedRole = entity.ownPinnedRole;
        recordPlace(entity);
        recordTeam(entity);
        entity.isPredictedByAll = isPredictedByAll(entity);
        boolean isRestarted = entity.restartTick == now;
        boolean isOrdinary = entity.isPlaced
                && !entity.isPredictedByAll
                && entity.pinnedRole == null
                && EntityIds.lineage(entity.id) == 0
                && !entity.isSecret
                && (entity.mask & schema.team().withTeamFields) == 0;
        boolean isChanged = recordSample(entity, layout, now);
        countTick(entity.index * SUMMARY_STRIDE + TICKS_SINCE_CHANGE, isChanged || isRestarted);
        countTick(entity.index * SUMMARY_STRIDE + TICKS_SINCE_NOTABLE, !isOrdinary || isRestarted);
    }

    private boolean isPredictedByAll(ReplicatedEntity entity) {
        for (int lane : schema.predictionLanes()) {
            if (schema.hasLane(entity.mask, lane) && table.column(lane)[entity.row] != 0) {
                return true;
            }
        }
        return false;
    }

    private void countTick(int at, boolean startsAgain) {
        summaries[at] = startsAgain ? 0 : Math.min(MAX_TICKS_SINCE, summaries[at] + 1);
    }

    private void recordPlace(ReplicatedEntity entity) {
        if (entity.isPlaced) {
            int summary = entity.index * SUMMARY_STRIDE;
            summaries[summary + X] = schema.place(table, 0, entity.row) >> PLACE_DROPPED_BITS;
            summaries[summary + Y] = schema.place(table, 1, entity.row) >> PLACE_DROPPED_BITS;
        }
    }

    /** What has no team of its own has its root's, and keeps that once the root is gone. */
    private void recordTeam(ReplicatedEntity entity) {
        TeamLanes lanes = schema.team();
        if (lanes.mask == 0) {
            return;
        }
        boolean hasOwn = (table.mask(entity.row) & lanes.mask) != 0;
        int holder = hasOwn ? entity.row : table.row(EntityIds.root(entity.id));
        entity.team = holder == Table.NO_ROW ? entity.team : table.get(lanes.number, holder);
        entity.isSecret = table.get(lanes.isSecret, entity.row) != 0;
    }

    private int teamOfSecretAbove(int row) {
        TeamLanes lanes = schema.team();
        int team = ReplicatedEntity.NO_SECRET;
        int top = lanes.mask == 0 ? Table.NO_ROW : engine.attachments().topOf(row);
        for (int link = row; top != Table.NO_ROW && link != top; ) {
            link = engine.attachments().parentRow(link);
            if (table.get(lanes.isSecret, link) != 0) {
                int number = table.get(lanes.number, link);
                team = team == ReplicatedEntity.NO_SECRET || team == number ? number : 0;
            }
        }
        return team;
    }

    /** Returns whether the sample differs from that of the tick before. */
    private boolean recordSample(ReplicatedEntity entity, SampleLayout layout, long now) {
        int[] values = samples.at(now);
        int[] before = heldTicks > 1 ? samples.at(now - 1) : values;
        int differences = 0;
        for (int i = 1; i < layout.width(); i++) {
            FieldSpec field = layout.field(i);
            int exact = table.column(layout.lanes[i])[entity.row];
            if (!field.allows(exact)) {
                throw schema.outOfRange(layout.lanes[i], exact);
            }
            int value = field.toSample(exact);
            differences |= value ^ before[entity.offset + i];
            values[entity.offset + i] = value;
        }
        for (int i = layout.width(); i < widthOf(layout); i++) {
            values[entity.offset + i] = quantised(laneAt(layout, i), entity.row);
        }
        return differences != 0;
    }

    private SampleLayout changeLayout(ReplicatedEntity entity, long now) {
        SampleLayout old = entity.layout;
        int oldOffset = entity.offset;
        entity.mask = table.mask(entity.row);
        entity.isPlaced = schema.isPlaced(entity.mask);
        entity.restartTick = now;
        SampleLayout layout = layouts.of(entity.mask, Audience.EVERYONE);
        entity.layout = layout;
        entity.offset = samples.allocate(widthOf(layout) - 1) - 1;
        if (old != null) {
            convertPast(entity, layout, old, oldOffset, now);
            samples.release(oldOffset + 1, widthOf(old) - 1);
        }
        return layout;
    }

    /** Lag compensation still needs the past. A lane that is new is taken to have always had its present value. */
    private void convertPast(ReplicatedEntity entity, SampleLayout layout, SampleLayout old, int oldOffset, long now) {
        for (int i = 1; i < widthOf(layout); i++) {
            int oldIndex = indexOf(old, laneAt(layout, i));
            int present = quantised(laneAt(layout, i), entity.row);
            for (int age = 1; age < heldTicks; age++) {
                int[] values = samples.at(now - age);
                values[entity.offset + i] = oldIndex == SampleLayout.ABSENT ? present : values[oldOffset + oldIndex];
            }
        }
    }

    private void linkFamilies() {
        for (int row = 0; row < table.rowLimit(); row++) {
            boolean isChild = table.isAlive(row) && EntityIds.lineage(table.id(row)) != 0;
            ReplicatedEntity root = isChild ? entities.findLiving(EntityIds.root(table.id(row))) : null;
            if (root != null) {
                ReplicatedEntity child = entityAt(row);
                child.nextOfFamily = root.nextOfFamily;
                root.nextOfFamily = child;
                child.pinnedRole = child.pinnedRole == null ? root.pinnedRole : child.pinnedRole;
            }
        }
    }

    private void recordEvents(long now) {
        events.forgetThrough(now - ticksPerSnapshot);
        EventLog emitted = engine.tickEvents();
        for (int i = 0; i < emitted.size(); i++) {
            Audience audience = emitted.type(i).audience();
            ReplicatedEntity source = audience == Audience.NOBODY ? null : entities.find(emitted.source(i));
            if (source != null) {
                events.add(emitted, i, now, source);
                if (audience.includes(Audience.TEAM)) {
                    summaries[source.index * SUMMARY_STRIDE + TICKS_SINCE_NOTABLE] = 0;
                }
            }
        }
        events.listDespawnedSources(entities);
    }
}
