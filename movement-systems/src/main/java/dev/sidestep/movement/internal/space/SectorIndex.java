package dev.sidestep.movement.internal.space;

import dev.sidestep.movement.level.Sector;

/**
 * Finds the sector at a point of a {@link LevelGrid}: at once in a cell's {@link Clearing}, and otherwise from the nearest
 * line to the west. Immutable.
 */
final class SectorIndex {
    private static final int MIXED = -2;

    /** A cell further than this from a known west edge gets no clearing, which bounds the time to find them all. */
    private static final int MAX_SEARCHED_CELLS = 16;

    // A cell's values lie together: the one sector all along its west edge, or MIXED;
    // the sector of its clearing; and the two halves of that clearing.
    private static final int WEST_SECTOR = 0;
    private static final int CLEARING_SECTOR = 1;
    private static final int CLEARING = 2;
    private static final int STRIDE = 4;

    private final LevelGrid grid;
    private final int[] cells;

    SectorIndex(LevelGrid grid, boolean withClearings) {
        this.grid = grid;
        cells = new int[grid.columns * grid.rows * STRIDE];
        findWestEdges();
        if (withClearings) {
            findClearings();
        }
    }

    int sectorAt(int x, int y) {
        int row = grid.row(y);
        int column = grid.column(x);
        if (row < 0 || row >= grid.rows || column < 0 || column >= grid.columns) {
            return Sector.NONE;
        }
        int cell = grid.cell(column, row);
        int square = Clearing.squareAt(x, y);
        boolean inClearing = ((cells[cell * STRIDE + CLEARING + (square >> 5)] >>> square) & 1) != 0;
        return inClearing ? cells[cell * STRIDE + CLEARING_SECTOR] : searchWest(x, y);
    }

    /** For a point within the grid. */
    private int searchWest(int x, int y) {
        int row = grid.row(y);
        long here = (long) x << Direction.BITS;
        long nearestX = Long.MIN_VALUE;
        int nearestLean = 0;
        int sector = Sector.NONE;
        for (int column = grid.column(x); column >= 0; column--) {
            int cell = grid.cell(column, row);
            long query = EntryBox.query(grid.westOf(column), y, Math.min(x, grid.westOf(column + 1) - 1), y);
            for (int i = grid.firstEntry(cell), end = grid.firstEntry(cell + 1); i < end; i++) {
                if (EntryBox.overlap(query, grid.entry(i)) == 0) {
                    continue;
                }
                Barrier line = grid.barrier(EntryBox.number(grid.entry(i)));
                if (line.front() == line.back() || !line.spans(y)) {
                    continue;
                }
                long crossingX = line.crossingX(y);
                boolean nearer = crossingX != nearestX
                        ? crossingX > nearestX
                        : line.lean() != nearestLean ? line.lean() > nearestLean : sector == Sector.NONE;
                if (nearer && crossingX <= here) {
                    nearestX = crossingX;
                    nearestLean = line.lean();
                    sector = line.eastSector();
                }
            }
            if (nearestX >= grid.westOf(column) << Direction.BITS) {
                return sector;
            }
            if (cells[cell * STRIDE + WEST_SECTOR] != MIXED) {
                return cells[cell * STRIDE + WEST_SECTOR];
            }
        }
        return sector;
    }

    int prefetch(int[] x, int[] y, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += cells[grid.nearestCell(x[i], y[i]) * STRIDE + CLEARING];
        }
        return sum;
    }

    /** West to east, so that each search stops at the last edge found. */
    private void findWestEdges() {
        for (int row = 0; row < grid.rows; row++) {
            for (int column = 0; column < grid.columns; column++) {
                int cell = grid.cell(column, row);
                long edge = grid.queryWithin(
                        column,
                        row,
                        grid.westOf(column),
                        grid.southOf(row),
                        grid.westOf(column),
                        grid.southOf(row + 1));
                cells[cell * STRIDE + WEST_SECTOR] = MIXED;
                boolean crossed = false;
                for (int i = grid.firstEntry(cell); i < grid.firstEntry(cell + 1); i++) {
                    crossed |= EntryBox.overlap(edge, grid.entry(i)) != 0;
                }
                if (!crossed) {
                    cells[cell * STRIDE + WEST_SECTOR] = searchWest(
                            (int) grid.westOf(column), (int) ((grid.southOf(row) + grid.southOf(row + 1)) >> 1));
                }
            }
        }
    }

    private void findClearings() {
        for (int row = 0; row < grid.rows; row++) {
            int knownColumn = 0;
            for (int column = 0; column < grid.columns; column++) {
                if (cells[grid.cell(column, row) * STRIDE + WEST_SECTOR] != MIXED) {
                    knownColumn = column;
                }
                if (column - knownColumn < MAX_SEARCHED_CELLS) {
                    findClearing(grid.cell(column, row), grid.westOf(column), grid.southOf(row));
                }
            }
        }
    }

    private void findClearing(int cell, long west, long south) {
        long open = -1;
        for (int i = grid.firstEntry(cell); i < grid.firstEntry(cell + 1); i++) {
            Barrier line = grid.barrier(EntryBox.number(grid.entry(i)));
            if (line.front() != line.back()) {
                open &= ~Clearing.squaresNear(line, west, south);
            }
        }
        if (open != 0) {
            long clearing = Clearing.largestAmong(open);
            int square = Long.numberOfTrailingZeros(clearing);
            int x = (int) Clearing.centreX(square, west);
            int y = (int) Clearing.centreY(square, south);
            cells[cell * STRIDE + CLEARING_SECTOR] = searchWest(x, y);
            cells[cell * STRIDE + CLEARING] = (int) clearing;
            cells[cell * STRIDE + CLEARING + 1] = (int) (clearing >>> Integer.SIZE);
        }
    }
}
