package dev.sidestep.movement.internal.space;

import java.util.Arrays;

/** What an index found near a place. It doubles when full, up to the size of that index. */
public final class Found {
    private int[] numbers = new int[256];
    private int size;

    public void clear() {
        size = 0;
    }

    void add(int number) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        numbers[size++] = number;
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return numbers[index];
    }
}
