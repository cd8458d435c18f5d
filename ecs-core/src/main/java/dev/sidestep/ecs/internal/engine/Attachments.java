package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.schema.AttachmentLanes;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Keeps each attached entity at its parent's place, and gives a vehicle its driver's input. */
public final class Attachments {
    private final Schema schema;
    private final AttachmentLanes lanes;
    private final Table table;
    private final Entities entities;

    /** As of the last flush. */
    private final RowList children;

    /** The entities that have taken a driver's input in this tick. */
    private final LongArrayList vehicles = new LongArrayList();

    Attachments(Schema schema, Table table, Entities entities) {
        this.schema = schema;
        this.table = table;
        this.entities = entities;
        lanes = schema.attachment();
        children = lanes.mask == 0 ? new RowList(table) : entities.rowsWith(lanes.component());
    }

    public RowList children() {
        return children;
    }

    /** The id of the parent, or 0 if the entity is not attached. */
    public long parentOf(int row) {
        return lanes.parentIn(table.mask(row), table, row);
    }

    /** {@link Table#NO_ROW} unless the entity is attached to a parent that is here and has a place. */
    public int parentRow(int row) {
        int parent = lanes.isIn(table.mask(row)) ? table.row(parentOf(row)) : Table.NO_ROW;
        return parent != Table.NO_ROW && schema.isPlaced(table.mask(parent)) ? parent : Table.NO_ROW;
    }

    public boolean drives(int row) {
        return lanes.isIn(table.mask(row)) && table.column(lanes.drives)[row] != 0;
    }

    /**
     * The first of the entity and its ancestors that has no parent, or {@link Table#NO_ROW} if the links form a cycle, as those
     * from a forged snapshot may.
     */
    public int topOf(int row) {
        int top = row;
        for (int depth = 0; parentRow(top) != Table.NO_ROW; depth++) {
            if (depth > table.entityCount()) {
                return Table.NO_ROW;
            }
            top = parentRow(top);
        }
        return top;
    }

    /** Returns false, with nothing changed, if that would make a cycle or either entity has been despawned. */
    public boolean attach(int child, int parent, int offsetX, int offsetY, int offsetZ) {
        if (lanes.mask == 0) {
            throw new IllegalArgumentException(
                    "Attachment is not a component of this game: register it with Game.Builder.components");
        }
        if (!table.isAlive(child) || !table.isAlive(parent)) {
            return false;
        }
        checkPlaced(child);
        checkPlaced(parent);
        if (topOf(parent) == Table.NO_ROW || isOrDescendsFrom(parent, child)) {
            return false;
        }
        if (parentRow(child) != parent) {
            detach(child);
        }
        entities.setComponent(child, lanes.component(), true);
        table.column(lanes.parent)[child] = (int) table.id(parent);
        table.column(lanes.parent + 1)[child] = (int) (table.id(parent) >>> Integer.SIZE);
        table.column(lanes.offset(0))[child] = offsetX;
        table.column(lanes.offset(1))[child] = offsetY;
        table.column(lanes.offset(2))[child] = offsetZ;
        place(child);
        return true;
    }

    private void checkPlaced(int row) {
        if (!schema.isPlaced(table.mask(row))) {
            throw new EntityFault(
                    table.id(row),
                    "entity " + EntityIds.describe(table.id(row))
                            + " has no place to attach by: give it the fields of Game.Builder.placedBy");
        }
    }

    private boolean isOrDescendsFrom(int row, int ancestor) {
        int next = row;
        while (next != ancestor && next != Table.NO_ROW) {
            next = parentRow(next);
        }
        return next == ancestor;
    }

    public void detach(int row) {
        if (lanes.isIn(table.mask(row))) {
            place(row);
            entities.setComponent(row, lanes.component(), false);
        }
    }

    /** Moves every child to its parent. */
    public void placeAll() {
        for (int i = 0; i < children.size(); i++) {
            place(children.get(i));
        }
    }

    /** Detaches the children, among some rows or else all, that have lost their parents, and moves the rest. */
    public void follow(@Nullable RowList scope) {
        for (int i = 0; i < children.size(); i++) {
            int child = children.get(i);
            if (parentRow(child) != Table.NO_ROW) {
                place(child);
            } else if (scope == null || scope.contains(child)) {
                detach(child);
            }
        }
        entities.flush();
    }

    private void place(int child) {
        int top = topOf(child);
        if (top == child || top == Table.NO_ROW || !schema.isPlaced(table.mask(child))) {
            return;
        }
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            int lane = schema.positionLane(axis);
            double sum = schema.field(lane).toNumber(table.get(lane, top));
            for (int link = child; link != top; link = parentRow(link)) {
                sum += table.column(lanes.offset(axis))[link];
            }
            int value = schema.field(lane).nearest(sum);
            if (value != table.column(lane)[child] && schema.hasLane(table.mask(child), lane)) {
                table.column(lane)[child] = value;
                entities.markOverwritten(child);
            }
        }
    }

    /**
     * Copies each driver's inputs to its vehicle, before a tick's systems. A client has the inputs only of the rows that it
     * simulates.
     */
    void passInputsOn(@Nullable RowList scope) {
        vehicles.clear();
        for (int i = 0; i < children.size(); i++) {
            int driver = children.get(i);
            if (drives(driver) && topOf(driver) != Table.NO_ROW && (scope == null || scope.contains(driver))) {
                passInputsUp(driver, scope);
            }
        }
    }

    /** A vehicle may itself drive another. Going all the way up each time makes the order of the ids irrelevant. */
    private void passInputsUp(int driver, @Nullable RowList scope) {
        for (int link = driver; drives(link); link = parentRow(link)) {
            int vehicle = parentRow(link);
            if (vehicle == Table.NO_ROW || (scope != null && !scope.contains(vehicle))) {
                return;
            }
            vehicles.addLong(table.id(vehicle));
            copyInputs(link, vehicle);
        }
    }

    private void copyInputs(int from, int to) {
        for (int input = 0; input < schema.inputCount(); input++) {
            int lane = schema.inputLane(input);
            if (schema.hasLane(table.mask(from) & table.mask(to), lane)) {
                table.column(lane)[to] = table.column(lane)[from];
            }
        }
    }

    /** Lets go of the vehicles' keys after a tick's systems, so that none stays held however its driver has left. */
    void releaseVehicles() {
        for (int i = 0; i < vehicles.size(); i++) {
            int vehicle = table.row(vehicles.getLong(i));
            if (vehicle != Table.NO_ROW) {
                table.releaseKeys(vehicle);
            }
        }
    }
}
