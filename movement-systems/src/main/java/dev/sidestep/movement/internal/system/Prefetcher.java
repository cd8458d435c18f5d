package dev.sidestep.movement.internal.system;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.Prefetchable;

/**
 * Loads the surroundings of the next few bodies into the processor's cache together. Bodies move in the order of their ids, which after some play
 * says nothing of their places, so in a large world each would otherwise wait for memory several times in a row. It
 * changes no result.
 */
public final class Prefetcher {
    /** The surroundings of fewer bodies stay in the cache from tick to tick, and fetching them only costs time. */
    private static final int MIN_BODIES = 16_384;

    private static final int BATCH = 128;

    /** About how far from a body's centre its queries reach. */
    private static final int REACH = 26 * Fixed.ONE;

    /** A body this near the one before finds its surroundings fetched already. */
    private static final int NEAR = 512 * Fixed.ONE;

    private final Prefetchable[] indexes;
    private final int[] pointX = new int[BATCH];
    private final int[] pointY = new int[BATCH];
    private final CandidateList scratch = new CandidateList();

    @SuppressWarnings("UnusedVariable") // Java has no prefetch, and the JIT drops a read whose value goes nowhere.
    private int sum;

    public Prefetcher(Prefetchable... indexes) {
        this.indexes = indexes;
    }

    /** To be called before the body at each index of the rows moves. */
    public void before(int index, Rows rows, int[] x, int[] y) {
        if (index % BATCH == 0 && rows.size() >= MIN_BODIES) {
            fetch(index, rows, x, y);
        }
    }

    private void fetch(int first, Rows rows, int[] x, int[] y) {
        int count = 0;
        int previous = rows.get(first);
        for (int i = first; i < Math.min(first + BATCH, rows.size()); i++) {
            int row = rows.get(i);
            if (Math.abs(x[row] - x[previous]) > NEAR || Math.abs(y[row] - y[previous]) > NEAR) {
                pointX[count] = x[row];
                pointY[count++] = y[row];
            }
            previous = row;
        }
        for (Prefetchable index : indexes) {
            scratch.clear();
            sum += index.prefetch(pointX, pointY, count, REACH, scratch);
        }
    }
}
