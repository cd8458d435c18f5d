package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.internal.storage.Table;
import java.util.Arrays;

/**
 * A world's state as the file has told it so far, and the code of its changes. Writer and reader each keep one, and
 * keep them alike. A value is expected to change as it did in the same {@link Stage} of the tick before, and only
 * surprises are written, so a body at rest or in steady motion costs nothing.
 */
final class Frame {
    private final int laneCount;
    private final int maxRows;
    private final int[][] values;
    private final int[][][] trends;
    private long[] ids = new long[0];
    private long[] masks = new long[0];
    private int rows;

    /** The first change after a clear is a whole state, which says nothing of how values move. */
    private boolean isEmpty = true;

    Frame(int laneCount) {
        this.laneCount = laneCount;
        maxRows = Format.maxRows(laneCount);
        values = new int[laneCount][0];
        trends = new int[Stage.COUNT][laneCount][0];
    }

    int rows() {
        return rows;
    }

    long id(int row) {
        return ids[row];
    }

    /** The components of the row's entity, or 0 if it holds none. */
    long mask(int row) {
        return masks[row];
    }

    int value(int lane, int row) {
        return values[lane][row];
    }

    void clear() {
        rows = 0;
        isEmpty = true;
    }

    /** Writes how a table differs from this frame, and becomes like it. */
    void writeChange(Stage stage, Table table, Sink out) {
        if (table.rowLimit() > maxRows) {
            throw new Fault("a recording of this game holds at most " + maxRows + " entities");
        }
        for (int row = 0; row < table.rowLimit(); row++) {
            long id = table.isAlive(row) ? table.id(row) : 0;
            if (row == rows || id != ids[row] || table.mask(row) != masks[row]) {
                out.number(row + 1L);
                out.bits(id);
                out.bits(table.mask(row));
                place(row, id, table.mask(row));
            }
        }
        out.number(0);
        writeSurprises(trends[stage.index], table, out);
        settle(stage);
    }

    private void writeSurprises(int[][] stageTrends, Table table, Sink out) {
        int previous = -1;
        for (int lane = 0; lane < laneCount; lane++) {
            int[] actual = table.column(lane);
            int[] known = values[lane];
            int[] trend = stageTrends[lane];
            for (int row = 0; row < rows; row++) {
                int surprise = actual[row] - known[row] - trend[row];
                if (surprise != 0 && masks[row] != 0) {
                    int place = lane * rows + row;
                    out.number(place - previous);
                    out.signed(surprise);
                    trend[row] += surprise;
                    previous = place;
                }
            }
        }
        out.number(0);
    }

    void readChange(Stage stage, Source in) {
        // Rows come in order and the frame grows one at a time, so no number in the file sizes it.
        for (int row, previous = -1; (row = in.count(Math.min(rows + 1, maxRows)) - 1) >= 0; previous = row) {
            long id = in.bits();
            long mask = in.bits();
            if (row <= previous || id < 0 || (id == 0) != (mask == 0)) {
                throw Fault.damaged("an entity is not valid");
            }
            place(row, id, mask);
        }
        int[][] stageTrends = trends[stage.index];
        for (int step, place = -1; (step = in.count(laneCount * rows - 1 - place)) != 0; ) {
            place += step;
            stageTrends[place / rows][place % rows] += in.signed();
        }
        settle(stage);
    }

    private void settle(Stage stage) {
        for (int lane = 0; lane < laneCount; lane++) {
            int[] known = values[lane];
            int[] trend = trends[stage.index][lane];
            for (int row = 0; row < rows; row++) {
                known[row] += trend[row];
            }
            if (isEmpty) {
                Arrays.fill(trend, 0, rows, 0);
            }
        }
        isEmpty = false;
    }

    private void place(int row, long id, long mask) {
        if (row == ids.length) {
            grow(Math.min(maxRows, Math.max(64, 2 * row)));
        }
        if (row == rows || id != ids[row]) {
            for (int lane = 0; lane < laneCount; lane++) {
                values[lane][row] = 0;
                for (int[][] stageTrends : trends) {
                    stageTrends[lane][row] = 0;
                }
            }
        }
        rows = Math.max(rows, row + 1);
        ids[row] = id;
        masks[row] = mask;
    }

    private void grow(int capacity) {
        ids = Arrays.copyOf(ids, capacity);
        masks = Arrays.copyOf(masks, capacity);
        for (int lane = 0; lane < laneCount; lane++) {
            values[lane] = Arrays.copyOf(values[lane], capacity);
            for (int[][] stageTrends : trends) {
                stageTrends[lane] = Arrays.copyOf(stageTrends[lane], capacity);
            }
        }
    }
}
