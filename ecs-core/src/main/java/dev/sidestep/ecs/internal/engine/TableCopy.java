package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RootIds;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.Arrays;

/** A copy of a whole simulation's state, which can be put back into any simulation of the same game. */
public final class TableCopy {
    private final Schema schema;
    private final RootIds rootIds = new RootIds();
    private final int[][] columns;
    private final int[] rowValues;
    private long[] ids = new long[0];
    private long[] masks = new long[0];
    private boolean[] wanted = new boolean[0];
    private int rowLimit;
    private long tick;

    public TableCopy(Schema schema) {
        this.schema = schema;
        columns = new int[schema.laneCount()][0];
        rowValues = new int[schema.laneCount()];
    }

    public Schema schema() {
        return schema;
    }

    public long tick() {
        return tick;
    }

    public int rowLimit() {
        return rowLimit;
    }

    public long id(int row) {
        return ids[row];
    }

    /** The components of the row's entity, or 0 if it holds none. */
    public long mask(int row) {
        return masks[row];
    }

    public int value(int lane, int row) {
        return columns[lane][row];
    }

    /** Copies every lane of a row, in lane order. */
    public void read(int row, int[] values) {
        for (int lane = 0; lane < columns.length; lane++) {
            values[lane] = columns[lane][row];
        }
    }

    public void save(Engine engine) {
        engine.entities().flush();
        Table table = engine.table();
        rowLimit = table.rowLimit();
        if (ids.length < rowLimit) {
            ids = new long[table.capacity()];
            masks = new long[table.capacity()];
            Arrays.setAll(columns, lane -> new int[table.capacity()]);
        }
        for (int row = 0; row < rowLimit; row++) {
            ids[row] = table.id(row);
            masks[row] = table.mask(row);
        }
        for (int lane = 0; lane < columns.length; lane++) {
            System.arraycopy(table.column(lane), 0, columns[lane], 0, rowLimit);
        }
        rootIds.copyFrom(engine.entities().rootIds());
        tick = engine.tick();
    }

    public void restore(Engine engine) {
        Entities entities = engine.entities();
        entities.flush();
        if (hasSameRows(engine.table())) {
            restoreColumns(engine.table(), entities);
        } else {
            destroyUnwanted(engine.table(), entities);
            restoreRows(engine.table(), entities);
        }
        entities.rootIds().copyFrom(rootIds);
        entities.flush();
        engine.pendingEvents().clear();
        engine.setTick(tick);
    }

    private boolean hasSameRows(Table table) {
        if (table.rowLimit() != rowLimit) {
            return false;
        }
        for (int row = 0; row < rowLimit; row++) {
            if (table.id(row) != ids[row] || table.mask(row) != masks[row]) {
                return false;
            }
        }
        return true;
    }

    private void restoreColumns(Table table, Entities entities) {
        for (int lane = 0; lane < columns.length; lane++) {
            System.arraycopy(columns[lane], 0, table.column(lane), 0, rowLimit);
        }
        for (int row = 0; row < rowLimit; row++) {
            entities.markOverwritten(row);
        }
    }

    private void destroyUnwanted(Table table, Entities entities) {
        if (wanted.length < table.rowLimit()) {
            wanted = new boolean[table.capacity()];
        }
        Arrays.fill(wanted, false);
        for (int saved = 0; saved < rowLimit; saved++) {
            int row = table.row(ids[saved]);
            if (row != Table.NO_ROW) {
                wanted[row] = true;
            }
        }
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row) && !wanted[row]) {
                entities.destroy(row);
            }
        }
        entities.flush();
    }

    private void restoreRows(Table table, Entities entities) {
        for (int saved = 0; saved < rowLimit; saved++) {
            if (masks[saved] != 0) {
                int row = table.row(ids[saved]);
                read(saved, rowValues);
                entities.overwrite(row == Table.NO_ROW ? entities.create(ids[saved]) : row, masks[saved], rowValues, 0);
            }
        }
    }
}
