package dev.sidestep.web.client.internal.standin;

import dev.sidestep.ecs.internal.input.InputMerger;

/** Stands in for the library's ring buffer. A page has one thread, so a change can go straight to the merger. */
final class KeyChanges {
    private final InputMerger merger;

    KeyChanges(InputMerger merger) {
        this.merger = merger;
    }

    boolean offer(int input, int value) {
        merger.offer(input, value);
        return true;
    }

    void drain() {}
}
