package dev.sidestep.movement.internal.space;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A level's barriers in a grid of 128-unit cells. Immutable. Each {@linkplain EntryBox entry} of a cell carries the
 * barrier's box within that cell, so most are ruled out by one subtraction, without being fetched from memory.
 */
public final class LevelGrid implements Prefetchable {
    static final int CELL_BITS = Fixed.FRACTION_BITS + 7;

    /** The most barriers in one cell, which bounds the work of a query. */
    private static final int MAX_IN_CELL = 4096;

    private static final int MIXED = -2;

    // A cell's values lie together: its first entry; the one sector all along its west edge, or MIXED; the sector of
    // its
    // clearing; and the two halves of that clearing.
    private static final int FIRST = 0;
    private static final int WEST_SECTOR = 1;
    private static final int CLEARING_SECTOR = 2;
    private static final int CLEARING = 3;
    private static final int STRIDE = 5;

    private interface CellVisitor {
        void visit(int cell, long entry);
    }

    private final Sector[] sectors;
    private final Barrier[] barriers;
    private final int westColumn;
    private final int southRow;
    private final int columns;
    private final int rows;

    private final int[] cells;

    /** Cell by cell, so that neighbours in a row have theirs one after another. A spare one ends them. */
    private final long[] entries;

    /** Takes time and memory in proportion to the lines and their total length, which {@link Level} limits. */
    public LevelGrid(Level level) {
        sectors = level.sectors().toArray(new Sector[0]);
        barriers = barriersOf(level);
        int west = Integer.MAX_VALUE;
        int south = Integer.MAX_VALUE;
        int east = Integer.MIN_VALUE;
        int north = Integer.MIN_VALUE;
        for (Line line : level.lines()) {
            west = Math.min(west, Math.min(line.startX(), line.endX()));
            south = Math.min(south, Math.min(line.startY(), line.endY()));
            east = Math.max(east, Math.max(line.startX(), line.endX()));
            north = Math.max(north, Math.max(line.startY(), line.endY()));
        }
        westColumn = west >> CELL_BITS;
        southRow = south >> CELL_BITS;
        columns = (east >> CELL_BITS) - westColumn + 1;
        rows = (north >> CELL_BITS) - southRow + 1;
        cells = new int[STRIDE * (columns * rows + 1)];
        entries = fillCells();
        findWestEdges();
        if (Clearing.appliesTo(level)) {
            findClearings();
        }
    }

    Barrier barrier(int number) {
        return barriers[number];
    }

    Sector sector(int number) {
        return sectors[number];
    }

    /** Finds at least the barriers that reach into a box, some of them more than once. */
    void gather(long west, long south, long east, long north, Found found) {
        found.clear();
        addNear(west, south, east, north, found);
    }

    private void addNear(long west, long south, long east, long north, Found found) {
        int firstColumn = column(west);
        int lastColumn = column(east);
        int firstRow = row(south);
        int lastRow = row(north);
        if ((firstColumn | firstRow | (columns - 1 - lastColumn) | (rows - 1 - lastRow)) >= 0
                && ((lastColumn - firstColumn) | (lastRow - firstRow)) <= 1) {
            // Nearly every box: one or two cells each way, in a single loop, since each loop's end is mispredicted.
            long query = EntryBox.query(west, south, east, north);
            int southStart = cells[cell(firstColumn, firstRow) + FIRST];
            int southEnd = cells[cell(lastColumn + 1, firstRow) + FIRST];
            int northStart = cells[cell(firstColumn, lastRow) + FIRST];
            int northEnd = cells[cell(lastColumn + 1, lastRow) + FIRST];
            int gap = (northStart - southEnd) & (firstRow - lastRow);
            for (int i = southStart; i < northEnd - gap; i++) {
                addIfOverlapping(query, entries[i + (gap & Masks.whenNegative(southEnd - 1 - i))], found);
            }
            return;
        }
        for (int row = Math.max(0, firstRow); row <= Math.min(rows - 1, lastRow); row++) {
            for (int column = Math.max(0, firstColumn); column <= Math.min(columns - 1, lastColumn); column++) {
                int cell = cell(column, row);
                long query = queryWithin(column, row, west, south, east, north);
                for (int i = cells[cell + FIRST], end = cells[cell + STRIDE + FIRST]; i < end; i++) {
                    addIfOverlapping(query, entries[i], found);
                }
            }
        }
    }

    private static void addIfOverlapping(long query, long entry, Found found) {
        found.addIf(EntryBox.number(entry), EntryBox.overlap(query, entry));
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, Found scratch) {
        for (int i = 0; i < count; i++) {
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] - reach, scratch);
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] + reach, scratch);
        }
        scratch.lookUpIn(cells);
        int sum = 0;
        for (int i = 0; i < scratch.size(); i++) {
            sum += (int) entries[scratch.get(i)];
        }
        scratch.clear();
        for (int i = 0; i < count; i++) {
            addNear((long) x[i] - reach, (long) y[i] - reach, (long) x[i] + reach, (long) y[i] + reach, scratch);
        }
        for (int i = 0; i < scratch.size(); i++) {
            Barrier barrier = barriers[scratch.get(i)];
            sum += barrier.startX() + barrier.special();
        }
        return sum;
    }

    /** As {@link #prefetch}, but only what {@link #sectorAt} reads for a point in a clearing. */
    public int prefetchClearings(int[] x, int[] y, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += cells[nearestCell(x[i], y[i]) + CLEARING];
        }
        return sum;
    }

    private void addEndsOfRow(int west, int east, int y, Found found) {
        found.add(nearestCell(west, y) + FIRST);
        found.add(nearestCell(east, y) + STRIDE + FIRST);
    }

    private int nearestCell(int x, int y) {
        return STRIDE * Math.max(0, Math.min(rows * columns - 1, row(y) * columns + column(x)));
    }

    /** The sector that the nearest line to the west faces, or {@link Sector#NONE} outside the level. */
    public int sectorAt(int x, int y) {
        int row = row(y);
        int column = column(x);
        if (row < 0 || row >= rows || column < 0 || column >= columns) {
            return Sector.NONE;
        }
        int cell = cell(column, row);
        int square = Clearing.squareAt(x, y);
        boolean inClearing = ((cells[cell + CLEARING + (square >> 5)] >>> square) & 1) != 0;
        return inClearing ? cells[cell + CLEARING_SECTOR] : searchWest(x, y);
    }

    /** {@link #sectorAt} for a point within the grid, by way of the lines. */
    int searchWest(int x, int y) {
        int row = row(y);
        long here = (long) x << Direction.BITS;
        long nearestX = Long.MIN_VALUE;
        int nearestLean = 0;
        int sector = Sector.NONE;
        for (int column = column(x); column >= 0; column--) {
            int cell = cell(column, row);
            long query = EntryBox.query(westOf(column), y, Math.min(x, westOf(column + 1) - 1), y);
            for (int i = cells[cell + FIRST], end = cells[cell + STRIDE + FIRST]; i < end; i++) {
                if (EntryBox.overlap(query, entries[i]) == 0) {
                    continue;
                }
                Barrier line = barriers[EntryBox.number(entries[i])];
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
            if (nearestX >= westOf(column) << Direction.BITS) {
                return sector;
            }
            if (cells[cell + WEST_SECTOR] != MIXED) {
                return cells[cell + WEST_SECTOR];
            }
        }
        return sector;
    }

    private static Barrier[] barriersOf(Level level) {
        List<Line> lines = new ArrayList<>(level.lines());
        lines.addAll(Seals.of(level.lines()));
        List<Barrier> barriers = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (line.startX() != line.endX() || line.startY() != line.endY()) {
                barriers.add(Barrier.of(line, i, level.sectors()));
            }
        }
        level.things().forEach(thing -> barriers.add(Barrier.of(thing)));
        return barriers.toArray(new Barrier[0]);
    }

    private long[] fillCells() {
        for (int number = 0; number < barriers.length; number++) {
            forCellsOf(number, (cell, entry) -> cells[cell + STRIDE + FIRST]++);
        }
        for (int cell = 0; cell < cells.length - STRIDE; cell += STRIDE) {
            refuseCrowding(cell / STRIDE, cells[cell + STRIDE + FIRST]);
            cells[cell + STRIDE + FIRST] += cells[cell + FIRST];
            cells[cell + WEST_SECTOR] = MIXED;
        }
        long[] filled = new long[cells[cells.length - STRIDE + FIRST] + 1];
        int[] next = Arrays.copyOf(cells, cells.length);
        for (int number = 0; number < barriers.length; number++) {
            forCellsOf(number, (cell, entry) -> filled[next[cell + FIRST]++] = entry);
        }
        return filled;
    }

    private void refuseCrowding(int cell, int count) {
        if (count > MAX_IN_CELL) {
            throw new IllegalArgumentException(
                    "the 128-unit square at (" + (westOf(cell % columns) >> Fixed.FRACTION_BITS) + ", "
                            + (southOf(cell / columns) >> Fixed.FRACTION_BITS) + ") holds " + count
                            + " lines and things; the limit is " + MAX_IN_CELL);
        }
    }

    /** Column by column, the rows that the barrier passes through. */
    private void forCellsOf(int number, CellVisitor visitor) {
        Barrier barrier = barriers[number];
        long west = (long) Math.min(barrier.startX(), barrier.endX()) - barrier.radius();
        long east = (long) Math.max(barrier.startX(), barrier.endX()) + barrier.radius();
        boolean slanted = barrier.startX() != barrier.endX() && barrier.startY() != barrier.endY();
        long margin = slanted ? Space.SKIN : barrier.radius();
        for (int column = Math.max(0, column(west)); column <= Math.min(columns - 1, column(east)); column++) {
            long y0 = slanted ? yAt(barrier, Math.max(west, westOf(column))) : barrier.startY();
            long y1 = slanted ? yAt(barrier, Math.min(east, westOf(column + 1))) : barrier.endY();
            long south = Math.min(y0, y1) - margin;
            long north = Math.max(y0, y1) + margin;
            for (int row = Math.max(0, row(south)); row <= Math.min(rows - 1, row(north)); row++) {
                long entry = EntryBox.entry(
                        number,
                        within(westOf(column), west),
                        within(southOf(row), south),
                        within(westOf(column), east),
                        within(southOf(row), north));
                visitor.visit(cell(column, row), entry);
            }
        }
    }

    private static long yAt(Barrier line, long x) {
        int part = Direction.fraction(Math.abs(x - line.startX()), Math.abs((long) line.endX() - line.startX()));
        return line.startY() + Direction.scale((long) line.endY() - line.startY(), part);
    }

    /** West to east, so that each search stops at the last edge found. */
    private void findWestEdges() {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int cell = cell(column, row);
                long edge = queryWithin(column, row, westOf(column), southOf(row), westOf(column), southOf(row + 1));
                boolean crossed = false;
                for (int i = cells[cell + FIRST]; i < cells[cell + STRIDE + FIRST]; i++) {
                    crossed |= EntryBox.overlap(edge, entries[i]) != 0;
                }
                if (!crossed) {
                    cells[cell + WEST_SECTOR] =
                            searchWest((int) westOf(column), (int) ((southOf(row) + southOf(row + 1)) >> 1));
                }
            }
        }
    }

    private void findClearings() {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int cell = cell(column, row);
                long open = -1;
                for (int i = cells[cell + FIRST]; i < cells[cell + STRIDE + FIRST]; i++) {
                    Barrier line = barriers[EntryBox.number(entries[i])];
                    if (line.front() != line.back()) {
                        open &= ~Clearing.squaresNear(line, westOf(column), southOf(row));
                    }
                }
                if (open != 0) {
                    long clearing = Clearing.largestAmong(open);
                    int square = Long.numberOfTrailingZeros(clearing);
                    cells[cell + CLEARING_SECTOR] = searchWest((int) Clearing.centreX(square, westOf(column)), (int)
                            Clearing.centreY(square, southOf(row)));
                    cells[cell + CLEARING] = (int) clearing;
                    cells[cell + CLEARING + 1] = (int) (clearing >>> Integer.SIZE);
                }
            }
        }
    }

    /** A query for the part of a box that is in one cell. */
    private long queryWithin(int column, int row, long west, long south, long east, long north) {
        long left = westOf(column);
        long bottom = southOf(row);
        return EntryBox.query(within(left, west), within(bottom, south), within(left, east), within(bottom, north));
    }

    /** The nearest coordinate in the cells that begin at an edge. */
    private static long within(long edge, long coordinate) {
        return Math.max(edge, Math.min(edge + (1 << CELL_BITS) - 1, coordinate));
    }

    private int cell(int column, int row) {
        return STRIDE * (row * columns + column);
    }

    private int column(long x) {
        return (int) (x >> CELL_BITS) - westColumn;
    }

    private int row(long y) {
        return (int) (y >> CELL_BITS) - southRow;
    }

    private long westOf(int column) {
        return (long) (column + westColumn) << CELL_BITS;
    }

    private long southOf(int row) {
        return (long) (row + southRow) << CELL_BITS;
    }
}
