package dev.sidestep.movement.internal.spatial;

import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.level.Sector;

/**
 * Finds the sector at a point of a {@link LevelGrid}: from the tile's {@link SectorCache} if it covers the point, and otherwise from the nearest
 * line to the west. Immutable.
 */
final class SectorIndex {
    private static final int MIXED = -2;

    /** A tile further than this from a known west edge gets no cache, which bounds the time to fill them all. */
    private static final int MAX_SEARCHED_TILES = 16;

    // A tile's values lie together: the one sector all along its west edge, or MIXED;
    // the cached sector; and the two halves of the mask of squares that lie in it.
    private static final int WEST_SECTOR = 0;
    private static final int CACHED_SECTOR = 1;
    private static final int CACHE_MASK = 2;
    private static final int STRIDE = 4;

    private final LevelGrid grid;
    private final int[] tiles;

    SectorIndex(LevelGrid grid, boolean withCaches) {
        this.grid = grid;
        tiles = new int[grid.columns * grid.rows * STRIDE];
        findWestEdges();
        if (withCaches) {
            fillCaches();
        }
    }

    int sectorAt(int x, int y) {
        int row = grid.row(y);
        int column = grid.column(x);
        if (row < 0 || row >= grid.rows || column < 0 || column >= grid.columns) {
            return Sector.NONE;
        }
        int tile = grid.tile(column, row);
        int square = SectorCache.squareAt(x, y);
        boolean isCached = ((tiles[tile * STRIDE + CACHE_MASK + (square >> 5)] >>> square) & 1) != 0;
        return isCached ? tiles[tile * STRIDE + CACHED_SECTOR] : searchWest(x, y);
    }

    /** For a point within the grid. */
    private int searchWest(int x, int y) {
        int row = grid.row(y);
        long here = (long) x << Direction.BITS;
        long nearestX = Long.MIN_VALUE;
        int nearestLean = 0;
        int sector = Sector.NONE;
        for (int column = grid.column(x); column >= 0; column--) {
            int tile = grid.tile(column, row);
            long query = PackedBox.query(grid.westOf(column), y, Math.min(x, grid.westOf(column + 1) - 1), y);
            for (int i = grid.firstEntry(tile), end = grid.firstEntry(tile + 1); i < end; i++) {
                if (PackedBox.overlap(query, grid.entry(i)) == 0) {
                    continue;
                }
                Barrier line = grid.barrier(PackedBox.number(grid.entry(i)));
                if (line.front() == line.back() || !line.spans(y)) {
                    continue;
                }
                long crossingX = line.crossingX(y);
                // Of lines through one corner, the one that leans furthest east is the nearest just north of it.
                boolean winsTie = line.lean() != nearestLean ? line.lean() > nearestLean : sector == Sector.NONE;
                boolean nearer = crossingX != nearestX ? crossingX > nearestX : winsTie;
                if (nearer && crossingX <= here) {
                    nearestX = crossingX;
                    nearestLean = line.lean();
                    sector = line.eastSector();
                }
            }
            if (nearestX >= grid.westOf(column) << Direction.BITS) {
                return sector;
            }
            if (tiles[tile * STRIDE + WEST_SECTOR] != MIXED) {
                return tiles[tile * STRIDE + WEST_SECTOR];
            }
        }
        return sector;
    }

    int prefetch(int[] x, int[] y, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += tiles[grid.nearestTile(x[i], y[i]) * STRIDE + CACHE_MASK];
        }
        return sum;
    }

    /** West to east, so that each search stops at the last edge found. */
    private void findWestEdges() {
        for (int row = 0; row < grid.rows; row++) {
            for (int column = 0; column < grid.columns; column++) {
                int tile = grid.tile(column, row);
                long edge = grid.queryWithin(
                        column,
                        row,
                        grid.westOf(column),
                        grid.southOf(row),
                        grid.westOf(column),
                        grid.southOf(row + 1));
                tiles[tile * STRIDE + WEST_SECTOR] = MIXED;
                boolean crossed = false;
                for (int i = grid.firstEntry(tile); i < grid.firstEntry(tile + 1); i++) {
                    crossed |= PackedBox.overlap(edge, grid.entry(i)) != 0;
                }
                if (!crossed) {
                    tiles[tile * STRIDE + WEST_SECTOR] = searchWest(
                            (int) grid.westOf(column), (int) ((grid.southOf(row) + grid.southOf(row + 1)) >> 1));
                }
            }
        }
    }

    private void fillCaches() {
        for (int row = 0; row < grid.rows; row++) {
            int knownColumn = 0;
            for (int column = 0; column < grid.columns; column++) {
                if (tiles[grid.tile(column, row) * STRIDE + WEST_SECTOR] != MIXED) {
                    knownColumn = column;
                }
                if (column - knownColumn < MAX_SEARCHED_TILES) {
                    fillCache(grid.tile(column, row), grid.westOf(column), grid.southOf(row));
                }
            }
        }
    }

    private void fillCache(int tile, long west, long south) {
        long open = -1;
        for (int i = grid.firstEntry(tile); i < grid.firstEntry(tile + 1); i++) {
            Barrier line = grid.barrier(PackedBox.number(grid.entry(i)));
            if (line.front() != line.back()) {
                open &= ~SectorCache.squaresNear(line, west, south);
            }
        }
        if (open != 0) {
            long mask = SectorCache.largestAmong(open);
            int square = Long.numberOfTrailingZeros(mask);
            int x = (int) SectorCache.centreX(square, west);
            int y = (int) SectorCache.centreY(square, south);
            tiles[tile * STRIDE + CACHED_SECTOR] = searchWest(x, y);
            tiles[tile * STRIDE + CACHE_MASK] = (int) mask;
            tiles[tile * STRIDE + CACHE_MASK + 1] = (int) (mask >>> Integer.SIZE);
        }
    }
}
