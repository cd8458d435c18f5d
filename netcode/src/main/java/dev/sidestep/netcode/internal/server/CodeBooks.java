package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.snapshot.CodeTuner;
import java.util.Arrays;

/** A cell's code books, one for each group of clients. They change only between frames. */
final class CodeBooks {
    private static final int RETUNE_EVERY_FRAMES = 32;
    private static final int URGENT_RETUNE_EVERY_FRAMES = 4;

    private final CodeTuner[] tuners = new CodeTuner[BookLoan.GROUPS];
    private long frames;

    /** Set by any thread that meets a change in a silent lane. */
    volatile boolean silenceWasBroken;

    CodeBooks(Schema schema) {
        Arrays.setAll(tuners, unused -> new CodeTuner(schema));
    }

    CodeTuner tuner(int group) {
        return tuners[group];
    }

    void beginFrame() {
        boolean isUrgent = silenceWasBroken || frames < RETUNE_EVERY_FRAMES;
        if (++frames % (isUrgent ? URGENT_RETUNE_EVERY_FRAMES : RETUNE_EVERY_FRAMES) == 0) {
            silenceWasBroken = false;
            for (CodeTuner tuner : tuners) {
                tuner.retune();
            }
        }
    }
}
