package dev.sidestep.netcode.internal.prefetch;

import java.util.function.IntFunction;

/**
 * Loads the state of a few clients into the cache just before it is needed. On a full server each client's state has left the
 * cache by its next turn, and code that follows one reference after another waits for memory at each. Here the loads do not
 * depend on each other, so the processor has many under way at once.
 */
public final class Prefetcher {
    private final IntFunction<WorkingSet> setAt;

    /** Java has no prefetch instruction, and the compiler would drop a load whose value went nowhere. */
    @SuppressWarnings("UnusedVariable")
    private long sink;

    /** @param setAt is asked anew in each pass, because to store a reference makes the processor wait for every load before it */
    public Prefetcher(IntFunction<WorkingSet> setAt) {
        this.setAt = setAt;
    }

    /** Each pass goes one reference deeper. */
    public void load(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            WorkingSet set = setAt.apply(i);
            sum += set.objects.length + set.arrayOwners.length;
        }
        for (int i = from; i < to; i++) {
            for (Object object : setAt.apply(i).objects) {
                // The comparison is never true. It is there to make the processor load the object's header.
                sum += object.getClass() == Prefetcher.class ? 1 : 0;
            }
        }
        for (int i = from; i < to; i++) {
            for (WorkingSet.ArrayOwner owner : setAt.apply(i).arrayOwners) {
                sum += owner.loadArrays();
            }
        }
        sink += sum;
    }
}
