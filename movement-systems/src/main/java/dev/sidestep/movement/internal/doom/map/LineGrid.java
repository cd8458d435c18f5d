package dev.sidestep.movement.internal.doom.map;

import dev.sidestep.movement.internal.Ints;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.Prefetchable;
import dev.sidestep.movement.level.Level;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A blockmap with its line numbers resolved. Immutable. */
public final class LineGrid implements Prefetchable {
    private static final long GUARDS = 0x8000_8000_8000_8000L;
    private static final long COMPLEMENT_LAST_TWO = 0x7FFF_7FFF_0000_0000L;

    private final Blockmap blockmap;
    private final int[] firstEntries;
    private final @Nullable DoomLine[] entries;

    /**
     * Each entry's west, south and the complements of east and north, to two units, in 16 bits each. The end of
     * a list has 0, which overlaps everything.
     */
    private final long[] boxes;

    LineGrid(Level level, Blockmap blockmap, boolean phantomLineZero) {
        this.blockmap = blockmap;
        DoomLine[] lines = new DoomLine[level.lines().size()];
        Arrays.setAll(lines, index -> DoomLine.of(level, index));
        // One more, which stays null, is the empty list of every cell outside the grid.
        entries = new DoomLine[blockmap.lists.length + 1];
        boxes = new long[entries.length];
        for (int i = 0; i < blockmap.lists.length; i++) {
            if (blockmap.lists[i] != Blockmap.END) {
                DoomLine line = lines[blockmap.lists[i]];
                entries[i] = line;
                boxes[i] = pack(line.west(), line.south(), line.east(), line.north()) ^ COMPLEMENT_LAST_TWO;
            }
        }
        firstEntries = phantomLineZero ? blockmap.listStarts : startsPastPhantom(level, blockmap);
    }

    /** Where a cell's lines start. They run up to the first null. */
    public int first(int column, int row) {
        return blockmap.contains(column, row) ? firstEntries[blockmap.cell(column, row)] : entries.length - 1;
    }

    @Nullable
    public DoomLine line(int entry) {
        return entries[entry];
    }

    /** A box in the form that {@link #nextNear} takes. */
    public static long query(int west, int south, int east, int north) {
        return (pack(east, north, west, south) ^ COMPLEMENT_LAST_TWO) | GUARDS;
    }

    /** The first entry from this one on whose line may reach into a box, or the end of its list. */
    public int nextNear(int from, long query) {
        int entry = from;
        // The boxes overlap when none of the four subtractions borrows from its guard bit.
        while (((query - boxes[entry]) & GUARDS) != GUARDS) {
            entry++;
        }
        return entry;
    }

    private static long pack(int a, int b, int c, int d) {
        return side(a) | (side(b) << 16) | (side(c) << 32) | (side(d) << 48);
    }

    private static long side(int coordinate) {
        return ((long) coordinate - Integer.MIN_VALUE) >> 17;
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, CandidateList scratch) {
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
                DoomLine line;
                for (int entry = scratch.get(i); (line = entries[entry]) != null; entry++) {
                    sum += line.x() + line.top();
                }
            }
        }
        return sum;
    }

    private int nearestCell(int x, int y) {
        return Ints.clamp(blockmap.cell(blockmap.column(x), blockmap.row(y)), 0, firstEntries.length - 1);
    }

    /** Some tools write no header, so a leading 0 is skipped only in cells that line 0 is not in. */
    private static int[] startsPastPhantom(Level level, Blockmap blockmap) {
        BitSet real = new BitSet();
        BlockmapBuilder.forEachCell(blockmap, level.lines().get(0), real::set);
        int[] starts = blockmap.listStarts.clone();
        for (int cell = 0; cell < starts.length; cell++) {
            if (blockmap.lists[starts[cell]] == 0 && !real.get(cell)) {
                starts[cell]++;
            }
        }
        return starts;
    }
}
