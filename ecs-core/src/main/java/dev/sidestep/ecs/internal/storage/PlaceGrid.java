package dev.sidestep.ecs.internal.storage;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;

/**
 * A copy of where the entities with one component stood when each was last refreshed, in a hashed grid over x and y. An answer
 * depends only on those places, never on the order of earlier refreshes, so it needs no rollback.
 */
public final class PlaceGrid {
    /** Says which rows of the cells that a search visits are wanted. */
    public interface Shape {
        boolean contains(int x, int y, int z);
    }

    private static final int END = -1;
    private static final int UNLISTED = -1;

    private final Schema schema;
    private final Table table;
    private final long component;
    private final RowList members;
    private final int cellShift;

    /** By axis and row, for every row, so that whole columns can be compared. An axis that the game lacks is 0. */
    private final int[][] places = new int[3][0];

    private int[] firstInBucket = {END};
    private int[] bucketOf = {};
    private int[] next = {};
    private int[] previous = {};

    /**
     * @param members the rows with the component, as of the last flush
     * @param minCellSize in fixed point
     */
    public PlaceGrid(Schema schema, Table table, int component, RowList members, int minCellSize) {
        this.schema = schema;
        this.table = table;
        this.component = 1L << component;
        this.members = members;
        cellShift = Integer.SIZE - Integer.numberOfLeadingZeros(minCellSize - 1);
        rebuild();
    }

    private void rebuild() {
        int capacity = table.capacity();
        Arrays.setAll(places, axis -> new int[capacity]);
        firstInBucket = new int[Integer.highestOneBit(capacity) * 4];
        bucketOf = new int[capacity];
        next = new int[capacity];
        previous = new int[capacity];
        Arrays.fill(firstInBucket, END);
        Arrays.fill(bucketOf, UNLISTED);
        for (int row = 0; row < table.rowLimit(); row++) {
            refresh(row);
        }
    }

    /** Refreshes every row that has moved. Only a comparison can find a write through a column. */
    public void refreshMoved() {
        if (bucketOf.length < table.capacity()) {
            rebuild();
        }
        int limit = table.rowLimit();
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            int[] known = places[axis];
            int[] actual = table.column(schema.positionLane(axis));
            int skipped;
            for (int row = 0; (skipped = Arrays.mismatch(known, row, limit, actual, row, limit)) >= 0; ) {
                for (row += skipped; row < limit && known[row] != actual[row]; row++) {
                    refresh(row);
                }
            }
        }
    }

    public void refresh(RowSet rows) {
        for (int i = 0; i < rows.size(); i++) {
            refresh(rows.get(i));
        }
    }

    /** Takes a row's place and components from the table. */
    public void refresh(int row) {
        if (row >= bucketOf.length) {
            rebuild();
        }
        for (int axis = 0; axis < schema.dimensions(); axis++) {
            places[axis][row] = table.column(schema.positionLane(axis))[row];
        }
        long mask = table.mask(row);
        int bucket = (mask & component) != 0 && schema.isPlaced(mask) ? bucket(cell(0, row), cell(1, row)) : UNLISTED;
        if (bucket != bucketOf[row]) {
            unlink(row);
            link(row, bucket);
        }
    }

    private void unlink(int row) {
        if (bucketOf[row] == UNLISTED) {
            return;
        }
        if (previous[row] == END) {
            firstInBucket[bucketOf[row]] = next[row];
        } else {
            next[previous[row]] = next[row];
        }
        if (next[row] != END) {
            previous[next[row]] = previous[row];
        }
    }

    private void link(int row, int bucket) {
        bucketOf[row] = bucket;
        if (bucket == UNLISTED) {
            return;
        }
        previous[row] = END;
        next[row] = firstInBucket[bucket];
        if (next[row] != END) {
            previous[next[row]] = row;
        }
        firstInBucket[bucket] = row;
    }

    private int bucket(long cellX, long cellY) {
        return (int) (Hash.mix(Hash.mix(Hash.SEED, cellX), cellY) >>> Integer.SIZE) & (firstInBucket.length - 1);
    }

    /** Lists the rows in a shape, which lies within these bounds. */
    public void find(int minX, int minY, int maxX, int maxY, Shape shape, RowList found) {
        found.clear();
        if (minX > maxX || minY > maxY) {
            return;
        }
        double cells = ((double) (maxX >> cellShift) - (minX >> cellShift) + 1)
                * ((double) (maxY >> cellShift) - (minY >> cellShift) + 1);
        if (cells > members.size()) {
            findAmongAll(shape, found);
            return;
        }
        for (long cellY = minY >> cellShift; cellY <= maxY >> cellShift; cellY++) {
            for (long cellX = minX >> cellShift; cellX <= maxX >> cellShift; cellX++) {
                findInCell(cellX, cellY, shape, found);
            }
        }
    }

    private void findAmongAll(Shape shape, RowList found) {
        for (int i = 0; i < members.size(); i++) {
            int row = members.get(i);
            if (bucketOf[row] != UNLISTED && isIn(shape, row)) {
                found.append(row);
            }
        }
    }

    private void findInCell(long cellX, long cellY, Shape shape, RowList found) {
        for (int row = firstInBucket[bucket(cellX, cellY)]; row != END; row = next[row]) {
            // Another cell of the same search may share the bucket.
            if (cell(0, row) == cellX && cell(1, row) == cellY && isIn(shape, row)) {
                found.insert(row);
            }
        }
    }

    private boolean isIn(Shape shape, int row) {
        return shape.contains(coordinate(0, row), coordinate(1, row), coordinate(2, row));
    }

    private int cell(int axis, int row) {
        return coordinate(axis, row) >> cellShift;
    }

    /** In fixed point, whether the copied column holds that or floats. */
    private int coordinate(int axis, int row) {
        return axis < schema.dimensions()
                ? schema.field(schema.positionLane(axis)).toFixed(places[axis][row])
                : 0;
    }
}
