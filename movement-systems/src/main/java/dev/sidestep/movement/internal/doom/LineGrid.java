package dev.sidestep.movement.internal.doom;

import dev.sidestep.movement.internal.space.Found;
import dev.sidestep.movement.internal.space.Prefetchable;
import dev.sidestep.movement.level.Level;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A blockmap with its line numbers resolved. Immutable. */
final class LineGrid implements Prefetchable {
    private static final long LANE_TOPS = 0x8000_8000_8000_8000L;
    private static final long COMPLEMENT_LAST_TWO = 0x7FFF_7FFF_0000_0000L;

    private final Blockmap blockmap;
    private final int[] firstEntries;
    private final @Nullable GridLine[] entries;

    /**
     * Each entry's west, south and the complements of east and north, to two units, in four lanes of 16 bits. The end of
     * a list has 0, which overlaps everything.
     */
    private final long[] boxes;

    LineGrid(Level level, Blockmap blockmap, boolean phantomLineZero) {
        this.blockmap = blockmap;
        GridLine[] lines = new GridLine[level.lines().size()];
        Arrays.setAll(lines, index -> GridLine.of(level, index));
        // One more, which stays null, is the empty list of every cell outside the grid.
        entries = new GridLine[blockmap.lists.length + 1];
        boxes = new long[entries.length];
        for (int i = 0; i < blockmap.lists.length; i++) {
            if (blockmap.lists[i] != Blockmap.END) {
                GridLine line = lines[blockmap.lists[i]];
                entries[i] = line;
                boxes[i] = pack(line.west(), line.south(), line.east(), line.north()) ^ COMPLEMENT_LAST_TWO;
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

    /** A box in the form that {@link #nextNear} takes. */
    static long query(int west, int south, int east, int north) {
        return (pack(east, north, west, south) ^ COMPLEMENT_LAST_TWO) | LANE_TOPS;
    }

    /** The first entry from this one on whose line may reach into a box, or the end of its list. */
    int nextNear(int from, long query) {
        int entry = from;
        // The boxes overlap when no lane borrows.
        while (((query - boxes[entry]) & LANE_TOPS) != LANE_TOPS) {
            entry++;
        }
        return entry;
    }

    private static long pack(int a, int b, int c, int d) {
        return lane(a) | (lane(b) << 16) | (lane(c) << 32) | (lane(d) << 48);
    }

    private static long lane(int coordinate) {
        return ((long) coordinate - Integer.MIN_VALUE) >> 17;
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, Found scratch) {
        for (int i = 0; i < count; i++) {
            scratch.add(nearestCell(x[i] - reach, y[i] - reach));
            scratch.add(nearestCell(x[i] + reach, y[i] + reach));
        }
        scratch.lookUpIn(firstEntries);
        int sum = 0;
        for (int i = 0; i < scratch.size(); i++) {
            sum += (int) boxes[scratch.get(i)] + (entries[scratch.get(i)] == null ? 0 : 1);
        }
        for (int i = 0; i < scratch.size(); i++) {
            long box = query(x[i / 2] - reach, y[i / 2] - reach, x[i / 2] + reach, y[i / 2] + reach);
            if (entries[nextNear(scratch.get(i), box)] != null) {
                // The body may be blocked, and its rays then look at every line of the cell.
                GridLine line;
                for (int entry = scratch.get(i); (line = entries[entry]) != null; entry++) {
                    sum += line.x() + line.top();
                }
            }
        }
        return sum;
    }

    private int nearestCell(int x, int y) {
        return Math.max(0, Math.min(firstEntries.length - 1, blockmap.cell(blockmap.column(x), blockmap.row(y))));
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
