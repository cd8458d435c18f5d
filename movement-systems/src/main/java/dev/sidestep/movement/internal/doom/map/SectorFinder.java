package dev.sidestep.movement.internal.doom.map;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Sector;

/** Finds the sector at a point. Immutable. */
@FunctionalInterface
interface SectorFinder {
    /** The sector's number, or {@link Sector#NONE} outside a level that has no nodes. */
    int sectorAt(int x, int y);

    /**
     * Gives the answers of a search from the root, but starts each where the searches within one 32-unit square first
     * part ways.
     */
    static SectorFinder of(NodeTree nodes, Blockmap blockmap) {
        int shift = Fixed.FRACTION_BITS + 5;
        int finer = Blockmap.CELL_SHIFT - shift;
        int columns = blockmap.columns << finer;
        int rows = blockmap.rows << finer;
        int[] branches = new int[columns * rows];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int west = blockmap.originX + (column << shift);
                int south = blockmap.originY + (row << shift);
                branches[row * columns + column] = nodes.branchHolding(west, south, (1 << shift) - 1);
            }
        }
        return (x, y) -> {
            int column = (x - blockmap.originX) >> shift;
            int row = (y - blockmap.originY) >> shift;
            boolean inGrid = column >= 0 && column < columns && row >= 0 && row < rows;
            return nodes.sectorAt(inGrid ? branches[row * columns + column] : nodes.root, x, y);
        };
    }
}
