package dev.sidestep.ecs.internal.storage;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.LaneReader;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.Arrays;
import org.agrona.collections.Long2LongHashMap;

/**
 * The state itself: a row for each entity, with its id, its component mask and a value in each lane's column. An entity
 * keeps its row for life. The lanes of a component that it lacks hold their initial values.
 */
public final class Table implements LaneReader {
    public static final int NO_ROW = -1;

    private static final int INITIAL_CAPACITY = 64;
    private static final int CACHE_LINE_INTS = 16;
    private static final int ARRAY_HEADER_INTS = 4;

    private final Schema schema;
    private final int[][] columns;
    private final IndexAllocator usedRows = new IndexAllocator();
    private final Long2LongHashMap rowOfId = new Long2LongHashMap(NO_ROW);
    private long[] ids = new long[INITIAL_CAPACITY];
    private long[] masks = new long[INITIAL_CAPACITY];

    /** The row last seen for an id's index, which spares most look-ups the hash map. */
    private int[] rowHints = new int[INITIAL_CAPACITY];

    private int rowLimit;
    private int usedCount;

    public Table(Schema schema) {
        this.schema = schema;
        columns = new int[schema.laneCount()][INITIAL_CAPACITY];
    }

    /** The array is replaced when the table grows, which never happens inside a tick. */
    public int[] column(int lane) {
        return columns[lane];
    }

    @Override
    public int get(int lane, int row) {
        return columns[lane][row];
    }

    public long id(int row) {
        return ids[row];
    }

    /** The entity's components, or 0 if the row holds no entity. */
    public long mask(int row) {
        return masks[row];
    }

    public boolean isAlive(int row) {
        return masks[row] != 0;
    }

    /** The row of a living entity, or {@link #NO_ROW}. */
    public int row(long id) {
        int hint = rowHints[EntityIds.index(id) & (rowHints.length - 1)];
        return ids[hint] == id && masks[hint] != 0 ? hint : (int) rowOfId.get(id);
    }

    /** One more than the highest row ever used. */
    public int rowLimit() {
        return rowLimit;
    }

    public int capacity() {
        return ids.length;
    }

    public int entityCount() {
        return rowOfId.size();
    }

    /** Copies a row's lanes in their order, up to the last of its components. */
    public void read(int row, int[] values, int offset) {
        for (int lane = 0, limit = schema.laneLimit(masks[row]); lane < limit; lane++) {
            values[offset + lane] = columns[lane][row];
        }
    }

    /** Folds a row's id, components and values into a hash. */
    public long hash(long hash, int row) {
        long mask = masks[row];
        long mixed = Hash.mix(Hash.mix(hash, ids[row]), mask);
        for (int lane = 0, limit = schema.laneLimit(mask); lane < limit; lane++) {
            if (schema.hasLane(mask, lane)) {
                mixed = Hash.mix(mixed, columns[lane][row]);
            }
        }
        return mixed;
    }

    public void reserve(int freeRows) {
        int needed = usedCount + freeRows;
        if (needed <= ids.length) {
            return;
        }
        int capacity = fillingOddLines(Math.max(needed, ids.length + ids.length / 2));
        ids = Arrays.copyOf(ids, capacity);
        masks = Arrays.copyOf(masks, capacity);
        for (int lane = 0; lane < columns.length; lane++) {
            columns[lane] = Arrays.copyOf(columns[lane], capacity);
        }
        rowHints = new int[Integer.highestOneBit(capacity - 1) * 2];
        for (int row = 0; row < rowLimit; row++) {
            hint(row);
        }
    }

    /**
     * Rounds a capacity up so that a column, with its header, fills an odd number of cache lines. Columns that lie end to
     * end are then aligned alike, so no vector of a sweep straddles two lines, and one row's values fall into different
     * sets of the cache.
     */
    private static int fillingOddLines(int capacity) {
        int lines = (ARRAY_HEADER_INTS + capacity + CACHE_LINE_INTS - 1) / CACHE_LINE_INTS;
        return (lines | 1) * CACHE_LINE_INTS - ARRAY_HEADER_INTS;
    }

    public int insert(long id) {
        int row = usedRows.takeLowest();
        usedCount++;
        rowLimit = Math.max(rowLimit, row + 1);
        ids[row] = id;
        rowOfId.put(id, row);
        hint(row);
        resetLanes(row, 0, columns.length);
        return row;
    }

    private void hint(int row) {
        if (EntityIds.lineage(ids[row]) == 0) {
            rowHints[EntityIds.index(ids[row]) & (rowHints.length - 1)] = row;
        }
    }

    public void setComponent(int row, int component, boolean present) {
        masks[row] = present ? masks[row] | 1L << component : masks[row] & ~(1L << component);
        resetLanes(row, schema.firstLane(component), schema.firstLane(component + 1));
    }

    /** Ends the entity. Row lists may still hold its row, which keeps the id and values until {@link #recycle}. */
    public void kill(int row) {
        masks[row] = 0;
        rowOfId.remove(ids[row]);
    }

    public void recycle(int row) {
        ids[row] = 0;
        usedRows.release(row);
        usedCount--;
    }

    /** Lets go of every button and axis of an entity. */
    public void releaseKeys(int row) {
        for (int input = 0; input < schema.inputCount(); input++) {
            FieldSpec field = schema.inputField(input);
            if (field.source() == FieldSpec.Source.KEY) {
                columns[schema.inputLane(input)][row] = field.initial();
            }
        }
    }

    private void resetLanes(int row, int fromLane, int toLane) {
        for (int lane = fromLane; lane < toLane; lane++) {
            columns[lane][row] = schema.field(lane).initial();
        }
    }
}
