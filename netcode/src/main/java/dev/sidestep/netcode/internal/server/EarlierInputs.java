package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;

/** Every entity's input in the few ticks before the next frame, for the clients that simulate it. */
final class EarlierInputs {
    private final Schema schema;
    private final Table table;

    /** By ticks before the frame, then lane, then row. */
    private final int[][][] columns;

    EarlierInputs(Schema schema, Table table, int ticks) {
        this.schema = schema;
        this.table = table;
        columns = new int[ticks][schema.laneCount()][0];
    }

    void keep(int ticksBeforeFrame) {
        if (ticksBeforeFrame > columns.length) {
            return;
        }
        int[][] kept = columns[ticksBeforeFrame - 1];
        for (int input = 0; input < schema.inputCount(); input++) {
            int lane = schema.inputLane(input);
            if (kept[lane].length < table.capacity()) {
                kept[lane] = new int[table.capacity()];
            }
            System.arraycopy(table.column(lane), 0, kept[lane], 0, table.rowLimit());
        }
    }

    int get(int ticksBeforeFrame, int lane, int row) {
        int[] column = columns[ticksBeforeFrame - 1][lane];
        return row < column.length ? column[row] : table.column(lane)[row];
    }
}
