package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Schema;

/** Keeps a code book at the cheapest codes for the residuals that a server has lately written, whatever the game. */
public final class CodeTuner {
    private static final int LENGTHS = Integer.SIZE + 1;

    private final CodeBook book;

    /** For each lane, how many recent residuals had each length in bits. */
    private final int[] counts;

    public CodeTuner(Schema schema) {
        book = new CodeBook(schema);
        counts = new int[schema.laneCount() * LENGTHS];
    }

    public CodeBook book() {
        return book;
    }

    void observe(int lane, int unsigned) {
        counts[lane * LENGTHS + Integer.SIZE - Integer.numberOfLeadingZeros(unsigned)]++;
    }

    /** Picks new codes, and lets the past count half as much from now on. Call it between frames. */
    public void retune() {
        for (int lane : book.drawnLanes) {
            int longest = LENGTHS - 1;
            while (longest >= 0 && counts[lane * LENGTHS + longest] == 0) {
                longest--;
            }
            if (longest >= 0) {
                book.codes[lane] = cheapestCode(lane, longest);
            }
            for (int length = 0; length <= longest; length++) {
                counts[lane * LENGTHS + length] >>= 1;
            }
        }
    }

    private int cheapestCode(int lane, int longest) {
        int best = 0;
        double bestBits = Double.POSITIVE_INFINITY;
        for (int code = 0; code < CodeBook.CODE_COUNT; code++) {
            if (code % CodeBook.ZERO_FLAG > longest) {
                continue;
            }
            double bits = 0;
            for (int length = 0; length <= longest; length++) {
                bits += counts[lane * LENGTHS + length] * CodeBook.meanBits(code, length);
            }
            if (bits < bestBits) {
                best = code;
                bestBits = bits;
            }
        }
        return best;
    }
}
