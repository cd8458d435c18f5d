package dev.sidestep.movement.internal.doom;

import dev.sidestep.movement.level.Level;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A blockmap with its line numbers resolved. Immutable. */
final class LineGrid {
    private final Blockmap blockmap;
    private final int[] firstEntries;
    private final @Nullable GridLine[] entries;

    LineGrid(Level level, Blockmap blockmap, boolean phantomLineZero) {
        this.blockmap = blockmap;
        GridLine[] lines = new GridLine[level.lines().size()];
        Arrays.setAll(lines, index -> GridLine.of(level, index));
        // One more, which stays null, is the empty list of every cell outside the grid.
        entries = new GridLine[blockmap.lists.length + 1];
        for (int i = 0; i < blockmap.lists.length; i++) {
            if (blockmap.lists[i] != Blockmap.END) {
                entries[i] = lines[blockmap.lists[i]];
            }
        }
        firstEntries = phantomLineZero ? blockmap.listStarts : startsPastPhantom(level, blockmap);
    }

    /** Where a cell's lines start. They run up to the first null. */
    int first(int column, int row) {
        return blockmap.contains(column, row) ? firstEntries[blockmap.cell(column, row)] : entries.length - 1;
    }

    @Nullable
    GridLine line(int entry) {
        return entries[entry];
    }

    /** Some tools write no header, so a leading 0 is skipped only in cells that line 0 is not in. */
    private static int[] startsPastPhantom(Level level, Blockmap blockmap) {
        BitSet real = new BitSet();
        BlockmapMaker.forEachCell(blockmap, level.lines().get(0), real::set);
        int[] starts = blockmap.listStarts.clone();
        for (int cell = 0; cell < starts.length; cell++) {
            if (blockmap.lists[starts[cell]] == 0 && !real.get(cell)) {
                starts[cell]++;
            }
        }
        return starts;
    }
}
