package dev.sidestep.movement.internal.doom.map;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A grid of 128-unit cells, each with a list of line numbers. Which lines share a cell, and their order, changes how a
 * player slides, so a map's own blockmap cannot be replaced by a better index. Immutable.
 */
public final class Blockmap {
    /** The word that ends a list. */
    public static final int END = -1;

    /** The most cells: 256 by 256 are all that a difference of two coordinates can reach. */
    public static final int MAX_CELLS = 1 << 16;

    /** The most words in the blockmap of a map file: what 16-bit offsets reach, and one last list of every line. */
    public static final int MAX_STORED_WORDS = 1 << 17;

    public static final int CELL_SHIFT = 23;

    /** Bounds the time of a tick: a header, and the most lines that four squares of a level can hold. */
    private static final int MAX_LIST_LENGTH = 1 + 4 * 4096;

    public final int originX;
    public final int originY;
    public final int columns;
    public final int rows;
    public final int[] listStarts;
    public final int[] lists;

    /**
     * Takes over the arrays.
     *
     * @param listStarts for each cell, row by row from the south-west, where its list starts in {@code lists}
     * @param lists line numbers and {@link #END}s; cells may share a list or the tail of one
     * @throws IllegalArgumentException if a cell's list is not there, is too long, has no end or names a line that does not exist
     */
    public Blockmap(int originX, int originY, int columns, int rows, int[] listStarts, int[] lists, int lineCount) {
        if (cellCount(columns, rows) != listStarts.length) {
            throw new IllegalArgumentException("does not have one list for each cell");
        }
        this.originX = originX;
        this.originY = originY;
        this.columns = columns;
        this.rows = rows;
        this.listStarts = listStarts;
        this.lists = lists;
        checkLists(lineCount);
    }

    /** How many cells such a grid has. Throws {@link IllegalArgumentException} unless 1 to {@link #MAX_CELLS}. */
    public static int cellCount(int columns, int rows) {
        if (columns < 1 || rows < 1 || (long) columns * rows > MAX_CELLS) {
            throw new IllegalArgumentException(
                    "has " + columns + " by " + rows + " cells; it needs 1 to " + MAX_CELLS + " in all");
        }
        return columns * rows;
    }

    public int column(int x) {
        return (x - originX) >> CELL_SHIFT;
    }

    public int row(int y) {
        return (y - originY) >> CELL_SHIFT;
    }

    boolean contains(int column, int row) {
        return column >= 0 && column < columns && row >= 0 && row < rows;
    }

    public boolean covers(int x, int y) {
        return contains(column(x), row(y));
    }

    int cell(int column, int row) {
        return row * columns + column;
    }

    /** One pass over the words however the lists overlap. Words that no cell uses are blanked. */
    private void checkLists(int lineCount) {
        boolean[] starts = new boolean[lists.length];
        for (int cell = 0; cell < listStarts.length; cell++) {
            if (listStarts[cell] < 0 || listStarts[cell] >= lists.length) {
                throw new IllegalArgumentException("has no list where cell " + cell + " points");
            }
            starts[listStarts[cell]] = true;
        }
        int length = 0;
        for (int i = 0; i < lists.length; i++) {
            length = (length > 0 || starts[i]) && lists[i] != END ? length + 1 : 0;
            if (length == 0) {
                lists[i] = END;
            } else if (length > MAX_LIST_LENGTH) {
                throw new IllegalArgumentException("lists more than " + MAX_LIST_LENGTH + " lines in one cell");
            } else if (lists[i] < 0 || lists[i] >= lineCount) {
                throw new IllegalArgumentException("lists line " + lists[i] + ", but there are " + lineCount);
            }
        }
        if (length > 0) {
            throw new IllegalArgumentException("is truncated: its last list has no end");
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blockmap that
                && originX == that.originX
                && originY == that.originY
                && columns == that.columns
                && rows == that.rows
                && Arrays.equals(listStarts, that.listStarts)
                && Arrays.equals(lists, that.lists);
    }

    @Override
    public int hashCode() {
        return Objects.hash(originX, originY, columns, rows);
    }
}
