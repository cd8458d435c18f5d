package dev.sidestep.ecs.internal;

import java.util.Arrays;

/**
 * A ring indexed by an ever-growing number: a tick, a snapshot or a packet. It only assigns places, and its owner keeps the data in
 * arrays of its own. An entry is lost when a number one capacity away takes its place.
 */
public final class SequenceBuffer {
    public static final int ABSENT = -1;

    private static final long EMPTY = Long.MIN_VALUE;

    private final int placeMask;
    private final long[] entries;

    /** @param capacity a power of two */
    public SequenceBuffer(int capacity) {
        if (Integer.bitCount(capacity) != 1) {
            throw new IllegalArgumentException("the capacity must be a power of two, not " + capacity);
        }
        placeMask = capacity - 1;
        entries = new long[capacity];
        clear();
    }

    /** Claims the place for a number, and returns it. */
    public int put(long sequence) {
        int place = (int) sequence & placeMask;
        entries[place] = sequence;
        return place;
    }

    /** The place that holds a number, or {@link #ABSENT}. */
    public int find(long sequence) {
        int place = (int) sequence & placeMask;
        return entries[place] == sequence ? place : ABSENT;
    }

    public void clear() {
        Arrays.fill(entries, EMPTY);
    }

    /** The number nearest to {@code reference} that ends in the given bits: how a wrapped counter is read. */
    public static long nearest(long reference, long lowBits, int bitCount) {
        int unused = Long.SIZE - bitCount;
        return reference + ((lowBits - reference) << unused >> unused);
    }
}
