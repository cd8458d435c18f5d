package dev.sidestep.netcode.internal.stored.state;

import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import java.util.Arrays;

/**
 * Delta-codes a world's state. Writer and reader each keep one, which holds the state as decoded so far. A value is
 * predicted to change by its trend, which is its change in the same {@link Stage} of the previous tick. Only residuals
 * other than zero are written, so a body at rest or in steady motion costs nothing.
 */
public final class StateCodec {
    private final int laneCount;
    private final int maxRows;
    private final int[][] values;
    private final int[][][] trends;
    private long[] ids = new long[0];
    private long[] masks = new long[0];
    private int rows;

    /** The first change after a clear is a whole state, not a movement, so it must not set the trends. */
    private boolean isEmpty = true;

    public StateCodec(int laneCount) {
        this.laneCount = laneCount;
        maxRows = Format.maxRows(laneCount);
        values = new int[laneCount][0];
        trends = new int[Stage.COUNT][laneCount][0];
    }

    public int rows() {
        return rows;
    }

    public long id(int row) {
        return ids[row];
    }

    /** The components of the row's entity, or 0 if it holds none. */
    public long mask(int row) {
        return masks[row];
    }

    public int value(int lane, int row) {
        return values[lane][row];
    }

    public void clear() {
        rows = 0;
        isEmpty = true;
    }

    /** Writes how a table differs from the state so far, and updates that state to match. */
    public void writeChange(Stage stage, Table table, ChunkEncoder out) {
        if (table.rowLimit() > maxRows) {
            throw new RecordingFailure("a file of this game holds at most " + maxRows + " entities");
        }
        for (int row = 0; row < table.rowLimit(); row++) {
            long id = table.isAlive(row) ? table.id(row) : 0;
            if (row == rows || id != ids[row] || table.mask(row) != masks[row]) {
                out.number(row + 1L);
                out.bits(id);
                out.bits(table.mask(row));
                setEntity(row, id, table.mask(row));
            }
        }
        out.number(0);
        writeResiduals(trends[stage.index], table, out);
        applyTrends(stage);
    }

    private void writeResiduals(int[][] stageTrends, Table table, ChunkEncoder out) {
        int previous = -1;
        for (int lane = 0; lane < laneCount; lane++) {
            int[] actual = table.column(lane);
            int[] known = values[lane];
            int[] trend = stageTrends[lane];
            for (int row = 0; row < rows; row++) {
                int residual = actual[row] - known[row] - trend[row];
                if (residual != 0 && masks[row] != 0) {
                    int index = lane * rows + row;
                    out.number(index - previous);
                    out.signed(residual);
                    trend[row] += residual;
                    previous = index;
                }
            }
        }
        out.number(0);
    }

    public void readChange(Stage stage, ChunkDecoder in) {
        // Rows come in order and are added one at a time, so a forged row number cannot force a large allocation.
        for (int row, previous = -1; (row = in.count(Math.min(rows + 1, maxRows)) - 1) >= 0; previous = row) {
            long id = in.bits();
            long mask = in.bits();
            if (row <= previous || id < 0 || (id == 0) != (mask == 0)) {
                throw RecordingFailure.damaged("an entity is not valid");
            }
            setEntity(row, id, mask);
        }
        int[][] stageTrends = trends[stage.index];
        for (int step, index = -1; (step = in.count(laneCount * rows - 1 - index)) != 0; ) {
            index += step;
            stageTrends[index / rows][index % rows] += in.signed();
        }
        applyTrends(stage);
    }

    private void applyTrends(Stage stage) {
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

    private void setEntity(int row, long id, long mask) {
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
