package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.snapshot.CodeBook;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * Which code book one client's snapshots are written in, and whether it has that book yet. Older baselines guess worse,
 * so clients are grouped by how old theirs are, and each group has a book.
 */
final class BookLoan {
    static final int GROUPS = 4;

    private static final double AGE_GAIN = 1.0 / 16;

    /** A client changes group only when its age is this many times outside it, since that means a new book. */
    private static final double HYSTERESIS = 1.25;

    /** Group n is for ages from 2^n frames up to twice that. */
    int group = 2;

    private double meanAgeFrames = 4;
    private int version = -1;
    private int shelf;
    private long sinceFrame;

    /** @param ackedBits bit n is set if the client has the frame n before this one */
    void regroup(long ackedBits) {
        if (ackedBits == 0) {
            return;
        }
        meanAgeFrames += AGE_GAIN * (Long.numberOfTrailingZeros(ackedBits) - meanAgeFrames);
        boolean isBelow = group > 0 && meanAgeFrames * HYSTERESIS < (1 << group) - 0.5;
        boolean isAbove = group < GROUPS - 1 && meanAgeFrames > ((2 << group) - 0.5) * HYSTERESIS;
        if (isBelow || isAbove) {
            group += isAbove ? 1 : -1;
            version = -1;
        }
    }

    /** Names the book, and spells it out until a snapshot that did so has been acknowledged. */
    void write(BitWriter out, CodeTuner tuner, long frame, long ackedBits) {
        if (version != tuner.version()) {
            version = tuner.version();
            shelf++;
            sinceFrame = frame;
        }
        boolean isHeld = ackedBits != 0 && frame - Long.numberOfTrailingZeros(ackedBits) >= sinceFrame;
        out.write(shelf, CodeBook.SHELF_BITS);
        out.writeFlag(!isHeld);
        if (!isHeld) {
            tuner.book().write(out);
        }
    }
}
