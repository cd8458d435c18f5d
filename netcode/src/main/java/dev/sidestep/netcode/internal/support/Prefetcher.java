package dev.sidestep.netcode.internal.support;

/**
 * Loads the state of a few clients into the cache just before it is needed. On a full server each client's state has left the
 * cache by its next turn, and code that follows one reference after another waits for memory at each. Here the loads do not
 * depend on each other, so the processor has many under way at once.
 */
public final class Prefetcher {
    private final WorkingSet[] sets;
    private int count;

    /** Java has no prefetch instruction, and the compiler would drop a load whose value went nowhere. */
    @SuppressWarnings("UnusedVariable")
    private long sink;

    public Prefetcher(int batchClients) {
        sets = new WorkingSet[batchClients];
    }

    public void add(WorkingSet set) {
        sets[count++] = set;
        sink += set.objects.length + set.arrayOwners.length;
    }

    /** Loads the sets that have been added, and forgets them. */
    public void load() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            for (Object object : sets[i].objects) {
                sum += object.getClass() == Prefetcher.class ? 1 : 0;
            }
        }
        for (int i = 0; i < count; i++) {
            for (WorkingSet.ArrayOwner owner : sets[i].arrayOwners) {
                sum += owner.loadArrays();
            }
        }
        sink += sum;
        count = 0;
    }
}
