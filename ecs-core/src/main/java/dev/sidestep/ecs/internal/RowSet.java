package dev.sidestep.ecs.internal;

import java.util.Arrays;

/** Rows that wait for attention, each listed once, in the order they came. */
final class RowSet {
    private boolean[] listed = new boolean[64];
    private int[] rows = new int[64];
    private int size;

    void add(int row) {
        if (row >= listed.length) {
            listed = Arrays.copyOf(listed, Math.max(row + 1, listed.length * 2));
            rows = Arrays.copyOf(rows, listed.length);
        }
        if (!listed[row]) {
            listed[row] = true;
            rows[size++] = row;
        }
    }

    int size() {
        return size;
    }

    int get(int index) {
        return rows[index];
    }

    void clear() {
        for (int i = 0; i < size; i++) {
            listed[rows[i]] = false;
        }
        size = 0;
    }
}
