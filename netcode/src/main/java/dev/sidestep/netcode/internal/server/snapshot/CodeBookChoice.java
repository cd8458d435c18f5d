package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.CodeBook;
import dev.sidestep.netcode.internal.codec.CodeTuner;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** Which of the {@link CodeBooks} one client's snapshots are written in, and whether it has that book yet. */
final class CodeBookChoice {
    private static final double AGE_GAIN = 1.0 / 16;

    /** A client changes group only when its age is this many times outside it, since that means a new book. */
    private static final double HYSTERESIS = 1.25;

    int group = 2;

    private double meanAgeSnapshots = 4;
    private boolean trustedDelivery;
    private int edition = -1;
    private int cachePlace;
    private long editionAge;

    /** Called for each snapshot that is sent, with the age of its newest baseline, or 0 for none. */
    void regroup(int ageSnapshots, boolean trustsDelivery) {
        if (ageSnapshots == 0) {
            return;
        }
        meanAgeSnapshots += (trustsDelivery == trustedDelivery ? AGE_GAIN : 1) * (ageSnapshots - meanAgeSnapshots);
        trustedDelivery = trustsDelivery;
        int before = group;
        while (group > 0 && meanAgeSnapshots * HYSTERESIS < (1 << group) - 0.5) {
            group--;
        }
        while (group < CodeBooks.GROUPS - 1 && meanAgeSnapshots > ((2 << group) - 0.5) * HYSTERESIS) {
            group++;
        }
        edition = group == before ? edition : -1;
    }

    /** Called for each snapshot, sent or not. */
    void advance() {
        editionAge++;
    }

    /** Names the book, and spells it out until a packet that did so has been acknowledged. */
    void write(BitWriter out, CodeTuner tuner, long newestAckedAge) {
        if (edition != tuner.edition()) {
            edition = tuner.edition();
            cachePlace++;
            editionAge = 0;
        }
        boolean isHeld = newestAckedAge <= editionAge;
        out.write(cachePlace, CodeBook.CACHE_BITS);
        out.writeFlag(!isHeld);
        if (!isHeld) {
            tuner.book().write(out);
        }
    }
}
