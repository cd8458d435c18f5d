package dev.sidestep.movement.internal.spatial;

/** An index that can draw what it holds about a place into the processor's cache. */
@FunctionalInterface
public interface Prefetchable {
    /**
     * Reads what queries within {@code reach} of the first {@code count} points would read. It follows one kind of link for all of them
     * before the next kind, so that the waits for memory overlap.
     *
     * @param scratch empty, and the callee's to fill
     * @return a sum of what it read, which means nothing
     */
    int prefetch(int[] x, int[] y, int count, int reach, CandidateList scratch);
}
