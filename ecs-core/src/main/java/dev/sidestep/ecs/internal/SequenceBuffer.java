package dev.sidestep.ecs.internal;

import java.util.Arrays;

/**
 * A ring indexed by an ever-growing number: a tick, a snapshot or a packet. It assigns places, and keeps a few longs of
 * <em>notes</em> beside each, where reading them costs no further cache miss. The owner keeps anything larger in arrays
 * of its own. An entry is lost when a number one capacity away takes its place.
 */
public final class SequenceBuffer {
    public static final int ABSENT = -1;

    private static final long EMPTY = Long.MIN_VALUE;

    private final int placeMask;
    private final int stride;

    /** For each place its number, and then its notes. */
    private final long[] entries;

    /** @param capacity a power of two */
    public SequenceBuffer(int capacity, int notesPerEntry) {
        if (Integer.bitCount(capacity) != 1) {
            throw new IllegalArgumentException("the capacity must be a power of two, not " + capacity);
        }
        placeMask = capacity - 1;
        stride = 1 + notesPerEntry;
        entries = new long[capacity * stride];
        clear();
    }

    public SequenceBuffer(int capacity) {
        this(capacity, 0);
    }

    /** Claims the place for a number, and returns it. Its notes stay as they were. */
    public int put(long sequence) {
        int place = (int) sequence & placeMask;
        entries[place * stride] = sequence;
        return place;
    }

    /** The place that holds a number, or {@link #ABSENT}. */
    public int find(long sequence) {
        int place = (int) sequence & placeMask;
        return entries[place * stride] == sequence ? place : ABSENT;
    }

    public long note(int place, int note) {
        return entries[place * stride + 1 + note];
    }

    public void setNote(int place, int note, long value) {
        entries[place * stride + 1 + note] = value;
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
