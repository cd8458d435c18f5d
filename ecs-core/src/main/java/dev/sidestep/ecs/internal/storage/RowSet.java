package dev.sidestep.ecs.internal.storage;

import java.util.Arrays;

/** A set of rows, in the order they were added. */
public final class RowSet {
    private boolean[] listed = new boolean[64];
    private int[] rows = new int[64];
    private int size;

    public void add(int row) {
        if (row >= listed.length) {
            listed = Arrays.copyOf(listed, Math.max(row + 1, listed.length * 2));
            rows = Arrays.copyOf(rows, listed.length);
        }
        if (!listed[row]) {
            listed[row] = true;
            rows[size++] = row;
        }
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return rows[index];
    }

    public void clear() {
        for (int i = 0; i < size; i++) {
            listed[rows[i]] = false;
        }
        size = 0;
    }
}
