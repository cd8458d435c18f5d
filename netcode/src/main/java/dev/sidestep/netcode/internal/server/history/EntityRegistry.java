package dev.sidestep.netcode.internal.server.history;

import dev.sidestep.ecs.internal.storage.IndexAllocator;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ReplicatedEntity} of each entity in a cell. One that is despawned is kept for two snapshots, so that every
 * client has been told of its end and of its last events before its index is used again.
 */
public final class EntityRegistry {
    private final Table table;
    private final List<ReplicatedEntity> byIndex = new ArrayList<>();
    private final IndexAllocator takenIndexes = new IndexAllocator();
    private final ArrayDeque<ReplicatedEntity> despawned = new ArrayDeque<>();
    private final Long2ObjectHashMap<ReplicatedEntity> despawnedById = new Long2ObjectHashMap<>();
    private @Nullable ReplicatedEntity[] byRow = new ReplicatedEntity[0];

    EntityRegistry(Table table) {
        this.table = table;
    }

    /** The length for an array with a place for each index, and some to spare. */
    public static int roomFor(int indexLimit) {
        return indexLimit + indexLimit / 16 + 64;
    }

    /** One more than the highest index. */
    public int indexLimit() {
        return byIndex.size();
    }

    public ReplicatedEntity get(int index) {
        return byIndex.get(index);
    }

    public @Nullable ReplicatedEntity findLiving(long id) {
        int row = table.row(id);
        return row == Table.NO_ROW || row >= byRow.length ? null : byRow[row];
    }

    /** An entity that is alive, or has just been despawned. */
    public @Nullable ReplicatedEntity find(long id) {
        ReplicatedEntity living = findLiving(id);
        return living != null ? living : despawnedById.get(id);
    }

    /** The living entity in a row. A new one is first recorded in {@code tick}. */
    ReplicatedEntity at(int row, long tick) {
        if (row >= byRow.length) {
            byRow = Arrays.copyOf(byRow, table.capacity());
        }
        ReplicatedEntity entity = byRow[row];
        if (entity == null) {
            int index = takenIndexes.takeLowest();
            if (index == byIndex.size()) {
                byIndex.add(new ReplicatedEntity(index));
            }
            entity = byIndex.get(index);
            entity.begin(table.id(row), row, tick);
            byRow[row] = entity;
        }
        return entity;
    }

    void despawn(ReplicatedEntity entity, long tick) {
        byRow[entity.row] = null;
        entity.row = Table.NO_ROW;
        entity.despawnTick = tick;
        despawned.addLast(entity);
        despawnedById.put(entity.id, entity);
    }

    /** Forgets one entity that was despawned before a tick and returns it, or null if there is none. */
    @Nullable
    ReplicatedEntity forgetOneBefore(long tick) {
        ReplicatedEntity entity = despawned.peekFirst();
        if (entity == null || entity.despawnTick >= tick) {
            return null;
        }
        despawned.removeFirst();
        if (despawnedById.get(entity.id) == entity) {
            despawnedById.remove(entity.id);
        }
        takenIndexes.release(entity.index);
        return entity;
    }
}
