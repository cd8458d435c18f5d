package dev.sidestep.netcode.internal.server.history;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import org.jspecify.annotations.Nullable;

/** Reads the past from the same quantised samples that a client was sent, and blends them as the client does. */
public final class Rewinder {
    private final WorldHistory history;
    private final Engine engine;
    private final Table table;
    private Cadence cadence;
    private long avatar;

    /** The moment is this share of the way from that snapshot to the next. */
    private long snapshot;

    private double fraction;

    public Rewinder(WorldHistory history, Engine engine, Cadence cadence) {
        this.history = history;
        this.engine = engine;
        this.cadence = cadence;
        table = engine.table();
    }

    /** Goes to a moment before the latest tick, or as near to it as the history allows, as one client saw it. */
    public void goBack(double ticks, Cadence clientsCadence, long clientsAvatar) {
        cadence = clientsCadence;
        avatar = clientsAvatar;
        long latest = cadence.snapshotOf(history.tick());
        long oldest = cadence.snapshotOf(history.tick() - history.heldTicks()) + 1;
        double snapshotsBack = (ticks - (double) (engine.tick() - cadence.tickOf(latest))) / cadence.ticksPerSnapshot();
        snapshotsBack = Math.max(0, Math.min(snapshotsBack, (double) (latest - oldest)));
        snapshot = latest - (long) Math.ceil(snapshotsBack);
        fraction = Math.ceil(snapshotsBack) - snapshotsBack;
    }

    /** Whether the entity in a row was there at that moment, and has not teleported since. */
    public boolean wasThere(int row) {
        ReplicatedEntity entity = unbroken(row);
        return isPredicted(row) || (entity != null && entity.arrivalTick <= cadence.tickOf(snapshot));
    }

    /** A value at that moment. If the entity has since spawned or teleported, it is the first value after that. */
    public int get(int row, int lane) {
        ReplicatedEntity entity = isPredicted(row) ? null : unbroken(row);
        SampleLayout layout = entity == null ? null : entity.layout;
        int index = layout == null ? SampleLayout.ABSENT : layout.indexOf(lane);
        if (entity == null || layout == null || index == SampleLayout.ABSENT || index == SampleLayout.TELEPORTS) {
            return table.column(lane)[row];
        }
        FieldSpec field = layout.field(index);
        long first = firstSnapshotOf(entity);
        int from = history.samples.at(cadence.tickOf(Math.max(snapshot, first)))[entity.offset + index];
        if (snapshot < first || fraction == 0 || !field.blends()) {
            return field.clamp(from);
        }
        int to = history.samples.at(cadence.tickOf(snapshot + 1))[entity.offset + index];
        return field.nearest(from + field.difference(from, to) * fraction);
    }

    /** What the client predicts, it sees in the present. */
    private boolean isPredicted(int row) {
        ReplicatedEntity entity = history.entities.findLiving(table.id(row));
        return EntityIds.isOrDescendsFrom(table.id(row), avatar)
                || (entity != null && entity.pinnedRole == Role.PREDICTED);
    }

    /** The entity in a row, if one of the client's snapshots has held it since it last spawned or teleported. */
    private @Nullable ReplicatedEntity unbroken(int row) {
        ReplicatedEntity entity = history.entities.findLiving(table.id(row));
        boolean isUnbroken = entity != null
                && entity.layout != null
                && entity.teleports == table.column(Identity.TELEPORTS_LANE)[row]
                && cadence.tickOf(firstSnapshotOf(entity)) <= history.tick();
        return isUnbroken ? entity : null;
    }

    private long firstSnapshotOf(ReplicatedEntity entity) {
        return cadence.snapshotOf(entity.arrivalTick - 1) + 1;
    }
}
