package dev.sidestep.movement.internal.space;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A level's barriers in a grid of 128-unit cells. Immutable. Each entry of a cell carries the barrier's box within that
 * cell in four bytes, so most are ruled out by one subtraction, without being fetched from memory.
 */
public final class LevelGrid implements Prefetchable {
    static final int CELL_BITS = Fixed.FRACTION_BITS + 7;

    /** The most barriers in one cell, which bounds the work of a query. */
    private static final int MAX_IN_CELL = 4096;

    private static final int LAST_UNIT = 127;
    private static final int BYTE_TOPS = 0x80808080;
    private static final int COMPLEMENT_LAST_TWO = 0x7F7F0000;
    private static final int MIXED = -2;

    private interface CellVisitor {
        void visit(int cell, int box);
    }

    private final Sector[] sectors;
    private final Barrier[] barriers;
    private final int westColumn;
    private final int southRow;
    private final int columns;
    private final int rows;

    /** For each cell: its first entry, then the one sector all along its west edge, or {@link #MIXED}. */
    private final int[] cells;

    /** A box in the high half, a barrier's number in the low. */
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
        cells = new int[2 * (columns * rows + 1)];
        entries = fillCells();
        findWestEdges();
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
        int firstColumn = Math.max(0, column(west));
        int lastColumn = Math.min(columns - 1, column(east));
        int lastRow = Math.min(rows - 1, row(north));
        for (int row = Math.max(0, row(south)); row <= lastRow; row++) {
            for (int column = firstColumn; column <= lastColumn; column++) {
                int cell = 2 * (row * columns + column);
                int query = query(column, row, west, south, east, north);
                for (int i = cells[cell], end = cells[cell + 2]; i < end; i++) {
                    found.addIf((int) entries[i], overlap(query, entries[i]));
                }
            }
        }
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, Found scratch) {
        for (int i = 0; i < count; i++) {
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] - reach, scratch);
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] + reach, scratch);
        }
        int sum = 0;
        for (int i = 0; i < scratch.size(); i++) {
            sum += (int) entries[Math.max(0, Math.min(entries.length - 1, scratch.get(i)))];
        }
        scratch.clear();
        for (int i = 0; i < count; i++) {
            // As far as the cell's west edge, to which the search for a sector looks.
            long west = Math.min(westOf(column(x[i])), (long) x[i] - reach);
            addNear(west, (long) y[i] - reach, (long) x[i] + reach, (long) y[i] + reach, scratch);
        }
        for (int i = 0; i < scratch.size(); i++) {
            Barrier barrier = barriers[scratch.get(i)];
            sum += barrier.startX() + barrier.special();
        }
        return sum;
    }

    /** Neighbouring cells of a row have their entries one after another. */
    private void addEndsOfRow(int west, int east, int y, Found found) {
        found.add(cells[nearestCell(west, y)]);
        found.add(cells[nearestCell(east, y) + 2] - 1);
    }

    private int nearestCell(int x, int y) {
        return 2 * Math.max(0, Math.min(rows * columns - 1, row(y) * columns + column(x)));
    }

    /** The sector that the nearest line to the west faces, or {@link Sector#NONE} outside the level. */
    public int sectorAt(int x, int y) {
        int row = row(y);
        int column = column(x);
        if (row < 0 || row >= rows || column >= columns) {
            return Sector.NONE;
        }
        long here = (long) x << Direction.BITS;
        long nearestX = Long.MIN_VALUE;
        int nearestLean = 0;
        int sector = Sector.NONE;
        for (; column >= 0; column--) {
            int cell = 2 * (row * columns + column);
            int query = query(column, row, Integer.MIN_VALUE, y, x, y);
            for (int i = cells[cell], end = cells[cell + 2]; i < end; i++) {
                if (overlap(query, entries[i]) == 0) {
                    continue;
                }
                Barrier line = barriers[(int) entries[i]];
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
            if (cells[cell + 1] != MIXED) {
                return cells[cell + 1];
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
        for (Barrier barrier : barriers) {
            forCellsOf(barrier, (cell, box) -> cells[cell + 2]++);
        }
        for (int cell = 2; cell < cells.length; cell += 2) {
            refuseCrowding(cell / 2 - 1, cells[cell]);
            cells[cell] += cells[cell - 2];
            cells[cell - 1] = MIXED;
        }
        long[] filled = new long[cells[cells.length - 2]];
        int[] next = Arrays.copyOf(cells, cells.length);
        for (int i = 0; i < barriers.length; i++) {
            int number = i;
            forCellsOf(barriers[i], (cell, box) -> filled[next[cell]++] = ((long) box << Integer.SIZE) | number);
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
    private void forCellsOf(Barrier barrier, CellVisitor visitor) {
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
                long left = westOf(column);
                long bottom = southOf(row);
                int box = pack(west - left, south - bottom, east - left, north - bottom) ^ COMPLEMENT_LAST_TWO;
                visitor.visit(2 * (row * columns + column), box);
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
                int cell = 2 * (row * columns + column);
                int edge = query(column, row, westOf(column), southOf(row), westOf(column), southOf(row + 1));
                boolean crossed = false;
                for (int i = cells[cell]; i < cells[cell + 2]; i++) {
                    crossed |= overlap(edge, entries[i]) != 0;
                }
                if (!crossed) {
                    cells[cell + 1] = sectorAt((int) westOf(column), (int) ((southOf(row) + southOf(row + 1)) >> 1));
                }
            }
        }
    }

    /**
     * An entry holds west, south and the complements of east and north; a query the opposite sides. The boxes overlap
     * when no byte of the entry exceeds that of the query.
     */
    private int query(int column, int row, long west, long south, long east, long north) {
        long left = westOf(column);
        long bottom = southOf(row);
        return (pack(east - left, north - bottom, west - left, south - bottom) ^ COMPLEMENT_LAST_TWO) | BYTE_TOPS;
    }

    /** 1 if the boxes overlap, else 0. */
    private static int overlap(int query, long entry) {
        int borrows = ~(query - (int) (entry >> Integer.SIZE)) & BYTE_TOPS;
        return Found.isNotNegative(-Integer.toUnsignedLong(borrows));
    }

    private static int pack(long a, long b, long c, long d) {
        return unitInCell(a) | (unitInCell(b) << 8) | (unitInCell(c) << 16) | (unitInCell(d) << 24);
    }

    private static int unitInCell(long offset) {
        return Math.max(0, Math.min(LAST_UNIT, (int) (offset >> Fixed.FRACTION_BITS)));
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
