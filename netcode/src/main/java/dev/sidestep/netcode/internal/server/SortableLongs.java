package dev.sidestep.netcode.internal.server;

import java.util.Arrays;

/** A list of longs that sorts in place. The JDK's sort allocates when it meets long ordered runs. */
final class SortableLongs {
    private long[] values = new long[64];
    private int size;

    int size() {
        return size;
    }

    long get(int index) {
        return values[index];
    }

    void clear() {
        size = 0;
    }

    void add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
        }
        values[size++] = value;
    }

    /** Sorts into rising order, by heapsort. */
    void sort() {
        for (int parent = size / 2 - 1; parent >= 0; parent--) {
            sink(parent, values[parent], size);
        }
        for (int end = size - 1; end > 0; end--) {
            long displaced = values[end];
            values[end] = values[0];
            sink(0, displaced, end);
        }
    }

    private void sink(int from, long value, int end) {
        int at = from;
        for (int child = 2 * at + 1; child < end; child = 2 * at + 1) {
            if (child + 1 < end && values[child + 1] > values[child]) {
                child++;
            }
            if (values[child] <= value) {
                break;
            }
            values[at] = values[child];
            at = child;
        }
        values[at] = value;
    }
}
