package dev.sidestep.netcode.internal.prefetch;

import java.util.Arrays;
import java.util.stream.Stream;

/** The objects that one step for one client reads, listed once so that a {@link Prefetcher} can load them all together. */
public final class WorkingSet {
    /** An object with arrays of which the step reads more than the start. */
    public interface ArrayOwner {
        /** Reads a value from each cache line that the step will want, and returns anything made of them. */
        long loadArrays();
    }

    Object[] objects = {};
    ArrayOwner[] arrayOwners = {};

    public WorkingSet add(Object... more) {
        objects = Stream.concat(Arrays.stream(objects), Arrays.stream(more)).toArray();
        return this;
    }

    public WorkingSet addWithArrays(ArrayOwner owner) {
        arrayOwners =
                Stream.concat(Arrays.stream(arrayOwners), Stream.of(owner)).toArray(ArrayOwner[]::new);
        return add(owner);
    }
}
