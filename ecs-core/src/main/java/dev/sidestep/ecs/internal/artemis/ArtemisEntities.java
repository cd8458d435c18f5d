package dev.sidestep.ecs.internal.artemis;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

/** Ties each row to an Artemis entity, which holds its component membership and whatever else a game attaches. */
public final class ArtemisEntities {
    /** Told of what a game did through Artemis rather than through the simulation. */
    public interface EditListener {
        void componentEdited(int row, int component, boolean present);

        void entityDeleted(int row);
    }

    private static final int NONE = -1;

    private final World world;
    private final List<ComponentMapper<?>> mappers = new ArrayList<>();
    private final Long2LongHashMap parked = new Long2LongHashMap(NONE);
    private final LongArrayList parkedIds = new LongArrayList();
    private int[] entityOfRow = new int[0];
    private int[] rowOfEntity = new int[0];

    public ArtemisEntities(World world, Schema schema, EditListener listener) {
        this.world = world;
        for (int component = 0; component < schema.components().size(); component++) {
            mappers.add(world.getMapper(schema.type(component)));
            world.getAspectSubscriptionManager()
                    .get(Aspect.all(schema.type(component)))
                    .addSubscriptionListener(new Watcher(component, listener));
        }
    }

    public int entityAt(int row) {
        return entityOfRow[row];
    }

    /** The row of an Artemis entity, or {@link Table#NO_ROW} if it is not simulated. */
    public int rowOf(int entity) {
        return entity >= 0 && entity < rowOfEntity.length ? rowOfEntity[entity] : Table.NO_ROW;
    }

    public void create(int row, long id) {
        int entity = (int) parked.remove(id);
        if (entity == NONE) {
            entity = world.create();
        }
        entityOfRow = withRoomFor(entityOfRow, row);
        rowOfEntity = withRoomFor(rowOfEntity, entity);
        entityOfRow[row] = entity;
        rowOfEntity[entity] = row;
    }

    public void setComponent(int row, int component, boolean present) {
        mappers.get(component).set(entityOfRow[row], present);
    }

    public void delete(int row) {
        // Unlink it first, since the world refuses to delete a simulated entity.
        forget(row);
        world.delete(entityOfRow[row]);
    }

    public void forget(int row) {
        rowOfEntity[entityOfRow[row]] = Table.NO_ROW;
    }

    /** Keeps the Artemis entity, and the game's own components on it, in case the same id is created again. */
    public void park(int row, long id, long mask) {
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            setComponent(row, Long.numberOfTrailingZeros(rest), false);
        }
        parked.put(id, entityOfRow[row]);
        parkedIds.addLong(id);
        forget(row);
    }

    /** Returns whether there were any. */
    public boolean deleteParked() {
        boolean any = !parked.isEmpty();
        for (int i = 0; i < parkedIds.size(); i++) {
            int entity = (int) parked.remove(parkedIds.getLong(i));
            if (entity != NONE) {
                world.delete(entity);
            }
        }
        parkedIds.clear();
        return any;
    }

    private static int[] withRoomFor(int[] array, int index) {
        if (index < array.length) {
            return array;
        }
        int[] grown = Arrays.copyOf(array, Math.max(index + 64, array.length * 2));
        Arrays.fill(grown, array.length, grown.length, NONE);
        return grown;
    }

    private final class Watcher implements SubscriptionListener {
        private final int component;
        private final EditListener listener;

        Watcher(int component, EditListener listener) {
            this.component = component;
            this.listener = listener;
        }

        @Override
        public void inserted(IntBag entities) {
            report(entities, true);
        }

        @Override
        public void removed(IntBag entities) {
            report(entities, false);
        }

        private void report(IntBag entities, boolean present) {
            for (int i = 0; i < entities.size(); i++) {
                int row = rowOf(entities.get(i));
                if (row == Table.NO_ROW) {
                    continue;
                }
                if (component == 0 && !present) {
                    listener.entityDeleted(row);
                } else {
                    listener.componentEdited(row, component, present);
                }
            }
        }
    }
}
