package dev.sidestep.movement.internal.spatial;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Lets most points find their sector without testing any line. A tile is divided into 8 by 8 squares, and a mask has one
 * bit for each, row by row from the south-west. The mask marks the largest connected group of squares that no line
 * comes near. They all lie in one sector, which {@link SectorIndex} stores beside the mask.
 */
final class SectorCache {
    private static final int SIDE_BITS = 3;
    private static final int SIDE = 1 << SIDE_BITS;
    private static final int SQUARE_BITS = LevelGrid.TILE_BITS - SIDE_BITS;
    private static final int HALF_SQUARE = 1 << (SQUARE_BITS - 1);
    private static final long WEST_COLUMN = 0x0101_0101_0101_0101L;
    private static final long EAST_COLUMN = WEST_COLUMN << (SIDE - 1);

    /** From a square's centre to a little past its edges, which covers all rounding. */
    private static final long REACH = HALF_SQUARE + Fixed.ONE / 8;

    private SectorCache() {}

    /**
     * Whether the sectors divide the plane cleanly. Those of a map file may overlap, and one with a gap leaks; one mask
     * could then cover several.
     */
    static boolean appliesTo(Level level) {
        return LevelParts.attachment(level, Object.class).isEmpty() && isClosed(level);
    }

    private static boolean isClosed(Level level) {
        long[] looseEnds = new long[level.sectors().size()];
        for (Line line : level.lines()) {
            long ends = hash(line.startX(), line.startY()) - hash(line.endX(), line.endY());
            looseEnds[line.front()] += ends;
            if (line.hasBack()) {
                looseEnds[line.back()] -= ends;
            }
        }
        return Arrays.stream(looseEnds).allMatch(sum -> sum == 0);
    }

    /** A hash of a corner. In a closed sector, the hashes of the lines' starts and ends cancel out. */
    private static long hash(int x, int y) {
        return new SplittableRandom(((long) x << Integer.SIZE) + y).nextLong();
    }

    static int squareAt(int x, int y) {
        return ((y >> SQUARE_BITS) & (SIDE - 1)) * SIDE + ((x >> SQUARE_BITS) & (SIDE - 1));
    }

    /** The squares that a line comes near, in the tile with this south-west corner. */
    static long squaresNear(Barrier line, long west, long south) {
        long across = REACH * (Math.abs((long) line.normalX()) + Math.abs((long) line.normalY()));
        long squares = 0;
        for (int square = 0; square < Long.SIZE; square++) {
            long x = centreX(square, west);
            long y = centreY(square, south);
            if (isBetween(x, line.startX(), line.endX())
                    && isBetween(y, line.startY(), line.endY())
                    && Math.abs(line.side(x, y)) <= across) {
                squares |= 1L << square;
            }
        }
        return squares;
    }

    /** The largest connected group of these squares, by flood fill. */
    static long largestAmong(long open) {
        long largest = 0;
        for (long left = open; left != 0; ) {
            long group = Long.lowestOneBit(left);
            for (long before = 0; group != before; ) {
                before = group;
                group |= left & withNeighbours(group);
            }
            largest = Long.bitCount(group) > Long.bitCount(largest) ? group : largest;
            left &= ~group;
        }
        return largest;
    }

    static long centreX(int square, long west) {
        return west + ((long) (square % SIDE) << SQUARE_BITS) + HALF_SQUARE;
    }

    static long centreY(int square, long south) {
        return south + ((long) (square / SIDE) << SQUARE_BITS) + HALF_SQUARE;
    }

    private static long withNeighbours(long squares) {
        return (squares << SIDE)
                | (squares >>> SIDE)
                | ((squares & ~EAST_COLUMN) << 1)
                | ((squares & ~WEST_COLUMN) >>> 1);
    }

    private static boolean isBetween(long centre, int end, int otherEnd) {
        return centre + REACH >= Math.min(end, otherEnd) && centre - REACH <= Math.max(end, otherEnd);
    }
}
