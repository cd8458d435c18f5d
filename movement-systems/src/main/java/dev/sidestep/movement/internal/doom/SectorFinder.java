package dev.sidestep.movement.internal.doom;

import dev.sidestep.movement.level.Sector;

/** Finds the sector at a point. Immutable. */
@FunctionalInterface
interface SectorFinder {
    /** The sector's number, or {@link Sector#NONE} outside a level that has no nodes. */
    int sectorAt(int x, int y);

    /** Gives the answers of a search from the root, but starts where the searches of one blockmap cell first part. */
    static SectorFinder of(NodeTree nodes, Blockmap blockmap) {
        int size = 1 << Blockmap.CELL_SHIFT;
        int[] branches = new int[blockmap.listStarts.length];
        for (int row = 0; row < blockmap.rows; row++) {
            for (int column = 0; column < blockmap.columns; column++) {
                int west = blockmap.originX + column * size;
                int south = blockmap.originY + row * size;
                branches[blockmap.cell(column, row)] = nodes.branchHolding(west, south, size);
            }
        }
        return (x, y) -> {
            int column = blockmap.column(x);
            int row = blockmap.row(y);
            return nodes.sectorAt(
                    blockmap.contains(column, row) ? branches[blockmap.cell(column, row)] : nodes.root, x, y);
        };
    }
}
