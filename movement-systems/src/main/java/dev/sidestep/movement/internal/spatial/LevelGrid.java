package dev.sidestep.movement.internal.spatial;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Ints;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A level's barriers in a grid of 128-unit tiles. Immutable. Each {@linkplain PackedBox entry} of a tile carries the
 * barrier's box within that tile, so most are ruled out by one subtraction, without being fetched from memory.
 */
public final class LevelGrid implements Prefetchable {
    public static final int TILE_BITS = Fixed.FRACTION_BITS + 7;

    /** The most barriers in one tile, which bounds the work of a query. */
    private static final int MAX_IN_TILE = 4096;

    private interface TileVisitor {
        void visit(int tile, long entry);
    }

    private final Sector[] sectors;
    private final Barrier[] barriers;
    private final int westColumn;
    private final int southRow;
    final int columns;
    final int rows;

    /** By tile, and one more for the end of the last. */
    private final int[] firstEntries;

    /** Tile by tile, so that neighbours in a row have theirs one after another. A spare one ends them. */
    private final long[] entries;

    private final SectorIndex sectorIndex;

    /** Takes time and memory in proportion to the lines and their total length, which {@link Level} limits. */
    public LevelGrid(Level level) {
        sectors = level.sectors().toArray(new Sector[0]);
        barriers = barriersOf(level);
        // A level of meshes has no lines, and gets one empty tile.
        int west = level.lines().isEmpty() ? 0 : Integer.MAX_VALUE;
        int south = west;
        int east = level.lines().isEmpty() ? 0 : Integer.MIN_VALUE;
        int north = east;
        for (Line line : level.lines()) {
            west = Math.min(west, Math.min(line.startX(), line.endX()));
            south = Math.min(south, Math.min(line.startY(), line.endY()));
            east = Math.max(east, Math.max(line.startX(), line.endX()));
            north = Math.max(north, Math.max(line.startY(), line.endY()));
        }
        westColumn = west >> TILE_BITS;
        southRow = south >> TILE_BITS;
        columns = (east >> TILE_BITS) - westColumn + 1;
        rows = (north >> TILE_BITS) - southRow + 1;
        firstEntries = new int[columns * rows + 1];
        entries = fillTiles();
        sectorIndex = new SectorIndex(this, SectorCache.appliesTo(level));
    }

    public int barrierCount() {
        return barriers.length;
    }

    public Barrier barrier(int number) {
        return barriers[number];
    }

    public Sector sector(int number) {
        return sectors[number];
    }

    /** The sector that the nearest line to the west faces, or {@link Sector#NONE} outside the level. */
    public int sectorAt(int x, int y) {
        return sectorIndex.sectorAt(x, y);
    }

    /** As {@link #prefetch}, but only what {@link #sectorAt} reads for most points. */
    public int prefetchSectors(int[] x, int[] y, int count) {
        return sectorIndex.prefetch(x, y, count);
    }

    /** Where a tile's entries start. They run up to the start of the next tile's. */
    int firstEntry(int tile) {
        return firstEntries[tile];
    }

    long entry(int index) {
        return entries[index];
    }

    /** Finds at least the barriers that reach into a box, some of them more than once. */
    public void gather(long west, long south, long east, long north, CandidateList found) {
        found.clear();
        addNear(west, south, east, north, found);
    }

    private void addNear(long west, long south, long east, long north, CandidateList found) {
        int firstColumn = column(west);
        int lastColumn = column(east);
        int firstRow = row(south);
        int lastRow = row(north);
        if ((firstColumn | firstRow | (columns - 1 - lastColumn) | (rows - 1 - lastRow)) >= 0
                && ((lastColumn - firstColumn) | (lastRow - firstRow)) <= 1) {
            // Nearly every box: one or two tiles each way, in a single loop, since each loop's end is mispredicted.
            long query = PackedBox.query(west, south, east, north);
            int southStart = firstEntries[tile(firstColumn, firstRow)];
            int southEnd = firstEntries[tile(lastColumn + 1, firstRow)];
            int northStart = firstEntries[tile(firstColumn, lastRow)];
            int northEnd = firstEntries[tile(lastColumn + 1, lastRow)];
            // The entries between the two rows' ranges, or 0 for a single row. The loop jumps over them.
            int gap = (northStart - southEnd) & (firstRow - lastRow);
            for (int i = southStart; i < northEnd - gap; i++) {
                addIfOverlapping(query, entries[i + (gap & ((southEnd - 1 - i) >> (Integer.SIZE - 1)))], found);
            }
            return;
        }
        for (int row = Math.max(0, firstRow); row <= Math.min(rows - 1, lastRow); row++) {
            for (int column = Math.max(0, firstColumn); column <= Math.min(columns - 1, lastColumn); column++) {
                int tile = tile(column, row);
                long query = queryWithin(column, row, west, south, east, north);
                for (int i = firstEntries[tile], end = firstEntries[tile + 1]; i < end; i++) {
                    addIfOverlapping(query, entries[i], found);
                }
            }
        }
    }

    private static void addIfOverlapping(long query, long entry, CandidateList found) {
        found.addIf(PackedBox.number(entry), PackedBox.overlap(query, entry));
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, CandidateList scratch) {
        for (int i = 0; i < count; i++) {
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] - reach, scratch);
            addEndsOfRow(x[i] - reach, x[i] + reach, y[i] + reach, scratch);
        }
        scratch.lookUpIn(firstEntries);
        int sum = prefetchSectors(x, y, count);
        for (int i = 0; i < scratch.size(); i++) {
            sum += (int) entries[scratch.get(i)];
        }
        scratch.clear();
        for (int i = 0; i < count; i++) {
            addNear((long) x[i] - reach, (long) y[i] - reach, (long) x[i] + reach, (long) y[i] + reach, scratch);
        }
        for (int i = 0; i < scratch.size(); i++) {
            Barrier barrier = barriers[scratch.get(i)];
            sum += barrier.startX() + barrier.trigger();
        }
        return sum;
    }

    private void addEndsOfRow(int west, int east, int y, CandidateList found) {
        found.add(nearestTile(west, y));
        found.add(nearestTile(east, y) + 1);
    }

    int nearestTile(int x, int y) {
        return Ints.clamp(row(y) * columns + column(x), 0, rows * columns - 1);
    }

    private static Barrier[] barriersOf(Level level) {
        List<Line> lines = new ArrayList<>(level.lines());
        lines.addAll(GapClosers.of(level.lines()));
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

    private long[] fillTiles() {
        for (int number = 0; number < barriers.length; number++) {
            forTilesOf(number, (tile, entry) -> firstEntries[tile + 1]++);
        }
        for (int tile = 0; tile < firstEntries.length - 1; tile++) {
            refuseCrowding(tile, firstEntries[tile + 1]);
            firstEntries[tile + 1] += firstEntries[tile];
        }
        long[] filled = new long[firstEntries[firstEntries.length - 1] + 1];
        int[] next = Arrays.copyOf(firstEntries, firstEntries.length);
        for (int number = 0; number < barriers.length; number++) {
            forTilesOf(number, (tile, entry) -> filled[next[tile]++] = entry);
        }
        return filled;
    }

    private void refuseCrowding(int tile, int count) {
        if (count > MAX_IN_TILE) {
            throw new IllegalArgumentException(
                    "the 128-unit square at (" + (westOf(tile % columns) >> Fixed.FRACTION_BITS) + ", "
                            + (southOf(tile / columns) >> Fixed.FRACTION_BITS) + ") holds " + count
                            + " lines and things; the limit is " + MAX_IN_TILE);
        }
    }

    /** Column by column, the rows that the barrier passes through. */
    private void forTilesOf(int number, TileVisitor visitor) {
        Barrier barrier = barriers[number];
        long west = (long) Math.min(barrier.startX(), barrier.endX()) - barrier.radius();
        long east = (long) Math.max(barrier.startX(), barrier.endX()) + barrier.radius();
        boolean slanted = barrier.startX() != barrier.endX() && barrier.startY() != barrier.endY();
        long margin = slanted ? Barrier.SKIN : barrier.radius();
        for (int column = Math.max(0, column(west)); column <= Math.min(columns - 1, column(east)); column++) {
            long y0 = slanted ? yAt(barrier, Math.max(west, westOf(column))) : barrier.startY();
            long y1 = slanted ? yAt(barrier, Math.min(east, westOf(column + 1))) : barrier.endY();
            long south = Math.min(y0, y1) - margin;
            long north = Math.max(y0, y1) + margin;
            for (int row = Math.max(0, row(south)); row <= Math.min(rows - 1, row(north)); row++) {
                long entry = PackedBox.entry(
                        number,
                        within(westOf(column), west),
                        within(southOf(row), south),
                        within(westOf(column), east),
                        within(southOf(row), north));
                visitor.visit(tile(column, row), entry);
            }
        }
    }

    private static long yAt(Barrier line, long x) {
        int part = Direction.fraction(Math.abs(x - line.startX()), Math.abs((long) line.endX() - line.startX()));
        return line.startY() + Direction.scale((long) line.endY() - line.startY(), part);
    }

    /** A query for the part of a box that is in one tile. */
    long queryWithin(int column, int row, long west, long south, long east, long north) {
        long left = westOf(column);
        long bottom = southOf(row);
        return PackedBox.query(within(left, west), within(bottom, south), within(left, east), within(bottom, north));
    }

    /** The nearest coordinate in the tiles that begin at an edge. */
    private static long within(long edge, long coordinate) {
        return Math.max(edge, Math.min(edge + (1 << TILE_BITS) - 1, coordinate));
    }

    int tile(int column, int row) {
        return row * columns + column;
    }

    int column(long x) {
        return (int) (x >> TILE_BITS) - westColumn;
    }

    int row(long y) {
        return (int) (y >> TILE_BITS) - southRow;
    }

    long westOf(int column) {
        return (long) (column + westColumn) << TILE_BITS;
    }

    long southOf(int row) {
        return (long) (row + southRow) << TILE_BITS;
    }
}
