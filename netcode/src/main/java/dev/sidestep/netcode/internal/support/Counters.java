package dev.sidestep.netcode.internal.support;

import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.status.Counter;
import org.jspecify.annotations.Nullable;

/** The value of each {@link Counter}. What a connection counts is added to its server's too. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each total.
public final class Counters implements WorkingSet.ArrayOwner {
    private final long[] totals = new long[Counter.values().length];
    private final @Nullable Counters parent;

    public Counters(@Nullable Counters parent) {
        this.parent = parent;
    }

    public void increment(Counter counter) {
        add(counter, 1);
    }

    public void add(Counter counter, long amount) {
        totals[counter.ordinal()] += amount;
        if (parent != null) {
            parent.add(counter, amount);
        }
    }

    @Override
    public long loadArrays() {
        // These lie in the cache lines that a client's turn adds to.
        return get(Counter.SNAPSHOTS) + get(Counter.INPUT_TICKS) + totals.length;
    }

    public long get(Counter counter) {
        return totals[counter.ordinal()];
    }
}
