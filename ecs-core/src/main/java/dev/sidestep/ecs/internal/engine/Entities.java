package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.artemis.ArtemisEntities;
import dev.sidestep.ecs.internal.artemis.FlushStrategy;
import dev.sidestep.ecs.internal.artemis.GuardedWorld;
import dev.sidestep.ecs.internal.guard.AccessGuard;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.ComponentRows;
import dev.sidestep.ecs.internal.storage.RootIds;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.RowSet;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Every change to which entities and components exist. A change shows in the {@link Table} at once, and reaches the
 * systems' row lists at the next {@link #flush}.
 */
public final class Entities {
    /** Hooks that undo each other's changes would never finish. */
    private static final int MAX_FLUSH_ROUNDS = 16;

    private final Schema schema;
    private final Table table;
    private final FlushStrategy strategy;
    private final AccessGuard access;
    private final ArtemisEntities artemis;
    private final RootIds rootIds = new RootIds();
    private final List<SystemPass> passes = new ArrayList<>();
    private final RowList all;
    private final ComponentRows componentRows;
    private final PlaceGrids placeGrids = new PlaceGrids();
    private final RowSet restructured = new RowSet();
    private final RowSet overwritten = new RowSet();
    private final IntPredicate isAlive;
    private IntConsumer despawnObserver = row -> {};
    private boolean artemisIsStale;
    private boolean parking;

    Entities(Schema schema, Table table, GuardedWorld world, FlushStrategy strategy, AccessGuard access) {
        this.access = access;
        this.schema = schema;
        this.table = table;
        this.strategy = strategy;
        artemis = new ArtemisEntities(world, schema, new ArtemisEdits());
        world.checkDeletionsWith(this::refuseIfSimulated);
        all = new RowList(table);
        componentRows = new ComponentRows(table);
        isAlive = table::isAlive;
    }

    private void refuseIfSimulated(int artemisId) {
        int row = artemis.rowOf(artemisId);
        if (row != Table.NO_ROW) {
            throw new IllegalStateException("entity " + EntityIds.describe(table.id(row))
                    + " is simulated, so Artemis cannot delete it: end it with despawn, in a system or on the server");
        }
    }

    public ArtemisEntities artemis() {
        return artemis;
    }

    public PlaceGrids placeGrids() {
        return placeGrids;
    }

    public RootIds rootIds() {
        return rootIds;
    }

    /** Every entity, as of the last flush. */
    public RowList all() {
        return all;
    }

    /** The entities that had a component at the last flush. The list is live. */
    public RowList rowsWith(int component) {
        return componentRows.of(component, all);
    }

    /** Finds the runs of {@link #rowsWith}'s list under a lock. Found lazily, they would race between reading threads. */
    public void findRunsOf(int component) {
        synchronized (componentRows) {
            rowsWith(component).runCount();
        }
    }

    List<SystemPass> passes() {
        return passes;
    }

    public int createRoot() {
        checkRoom();
        return create(rootIds.take());
    }

    int createChild(int parentRow) {
        checkRoom();
        table.reserve(1);
        int[] children = table.column(Identity.CHILDREN_LANE);
        long id;
        do {
            children[parentRow] = (children[parentRow] + 1) & EntityIds.MAX_LINEAGE;
            id = EntityIds.child(table.id(parentRow), children[parentRow]);
        } while (EntityIds.lineage(id) == 0 || table.row(id) != Table.NO_ROW);
        return create(id);
    }

    private void checkRoom() {
        if (table.entityCount() >= EntityIds.INDEX_COUNT) {
            throw new IllegalStateException("a simulation holds at most " + EntityIds.INDEX_COUNT + " entities");
        }
    }

    /** Gives a new simulation its match, if the game has one. */
    public void createMatch() {
        if (schema.matchMask() != 0) {
            setComponents(create(EntityIds.MATCH), schema.matchMask());
        }
    }

    /** Creates the entity with an id that was handed out elsewhere. The id must be free, or that of the match. */
    public int create(long id) {
        if (id == EntityIds.MATCH && table.row(id) != Table.NO_ROW) {
            return table.row(id);
        }
        table.reserve(1);
        int row = table.insert(id);
        artemis.create(row, id);
        setComponent(row, 0, true);
        return row;
    }

    /** Ends an entity. The match entity is reset instead, so that it can always be read. */
    public void destroy(int row) {
        if (schema.isMatch(table.id(row))) {
            setComponents(row, 0);
            setComponents(row, schema.matchMask());
            return;
        }
        if (parking) {
            artemis.park(row, table.id(row), table.mask(row));
        } else {
            artemis.delete(row);
        }
        kill(row);
    }

    /** Calls the observer with the row of each entity that is destroyed, while the row can still be read. */
    public void observeDespawns(IntConsumer observer) {
        despawnObserver = observer;
    }

    private void kill(int row) {
        despawnObserver.accept(row);
        rootIds.release(table.id(row));
        table.kill(row);
        restructured.add(row);
    }

    /** Adds a component with its initial values, or removes it. Does nothing if the entity is already so. */
    public void setComponent(int row, int component, boolean present) {
        if (recordComponent(row, component, present)) {
            artemis.setComponent(row, component, present);
        }
    }

    private boolean recordComponent(int row, int component, boolean present) {
        if (((table.mask(row) >>> component & 1) != 0) == present) {
            return false;
        }
        table.setComponent(row, component, present);
        restructured.add(row);
        overwritten.add(row);
        return true;
    }

    public void setComponents(int row, long mask) {
        for (long differing = mask ^ table.mask(row); differing != 0; differing &= differing - 1) {
            int component = Long.numberOfTrailingZeros(differing);
            setComponent(row, component, (mask >>> component & 1) != 0);
        }
    }

    /** Replaces a row's components and all of its lanes. */
    public void overwrite(int row, long mask, int[] values, int offset) {
        setComponents(row, mask);
        for (int lane = 0, limit = schema.laneLimit(mask); lane < limit; lane++) {
            table.column(lane)[row] = values[offset + lane];
        }
        overwritten.add(row);
    }

    /** Notes that a row's columns were written from outside a tick, so that systems repair what they derive. */
    public void markOverwritten(int row) {
        overwritten.add(row);
    }

    /** From now on a destroyed entity keeps its Artemis entity, which a replay that spawns the same id takes over. */
    public void beginRollback() {
        parking = true;
        placeGrids.setReplaying(true);
    }

    public void endRollback() {
        parking = false;
        placeGrids.setReplaying(false);
        artemisIsStale |= artemis.deleteParked();
        flush();
    }

    /** Notices what a game has edited through Artemis, for the next flush to follow up. */
    public void findArtemisEdits() {
        strategy.notifySubscriptions();
    }

    /**
     * Brings Artemis and the systems up to date. Costs nothing when nothing changed. From its return until the next
     * change, reading the simulation calls no hook and writes nothing, so several threads may do so at once.
     */
    public void flush() {
        // The work is in another method, so that the JIT inlines this check after every pass.
        if (hasChanges()) {
            applyAllChanges();
        }
    }

    private boolean hasChanges() {
        return artemisIsStale || restructured.size() > 0 || overwritten.size() > 0;
    }

    /** A hook may itself add or remove a component. */
    private void applyAllChanges() {
        for (int round = 0; round < MAX_FLUSH_ROUNDS && hasChanges(); round++) {
            applyChanges();
        }
    }

    private void applyChanges() {
        if (artemisIsStale || restructured.size() > 0) {
            artemisIsStale = false;
            strategy.flush();
        }
        if (restructured.size() > 0) {
            for (int i = 0; i < passes.size(); i++) {
                passes.get(i).update(restructured, artemis);
            }
            componentRows.update(restructured);
            updateAll();
            placeGrids.changed(restructured);
            restructured.clear();
        }
        if (overwritten.size() > 0) {
            for (int i = 0; i < passes.size(); i++) {
                reportOverwritten(passes.get(i));
            }
            placeGrids.changed(overwritten);
            overwritten.clear();
        }
    }

    private void updateAll() {
        boolean anyDied = false;
        for (int i = 0; i < restructured.size(); i++) {
            if (!table.isAlive(restructured.get(i))) {
                table.recycle(restructured.get(i));
                anyDied = true;
            }
        }
        if (anyDied) {
            all.retain(isAlive);
        }
        for (int i = 0; i < restructured.size(); i++) {
            int row = restructured.get(i);
            if (table.isAlive(row) && !all.contains(row)) {
                all.insert(row);
            }
        }
    }

    private void reportOverwritten(SystemPass pass) {
        for (int i = 0; i < overwritten.size(); i++) {
            if (pass.isMember(overwritten.get(i))) {
                pass.overwritten(overwritten.get(i));
            }
        }
    }

    private final class ArtemisEdits implements ArtemisEntities.EditListener {
        @Override
        public void componentEdited(int row, int component, boolean present) {
            String whyNot = access.whyNoWrite();
            if (whyNot == null) {
                recordComponent(row, component, present);
            } else if (((table.mask(row) >>> component & 1) != 0) != present) {
                artemis.setComponent(row, component, !present);
                strategy.refuse(schema.type(component).getSimpleName() + " of entity "
                        + EntityIds.describe(table.id(row)) + " cannot be added or removed through Artemis: " + whyNot);
            }
        }

        @Override
        public void entityDeleted(int row) {
            artemis.forget(row);
            kill(row);
        }
    }
}
