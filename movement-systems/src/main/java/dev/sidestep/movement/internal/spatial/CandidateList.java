package dev.sidestep.movement.internal.spatial;

import java.util.Arrays;

/** The numbers of the barriers or bodies that a broad-phase query found. It is reused, and doubles when full. */
public final class CandidateList {
    private int[] numbers = new int[256];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(int number) {
        addIf(number, 1);
    }

    /** Adds a number if {@code wanted} is 1, and not if it is 0. Searches are too irregular for a branch to be predicted. */
    public void addIf(int number, int wanted) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        numbers[size] = number;
        size += wanted;
    }

    /** 1 for zero and above, else 0. Given several numbers or-ed together, it tests them all. */
    public static int isNotNegative(long value) {
        return (int) (~value >>> (Long.SIZE - 1));
    }

    /** Replaces each number by what a table holds there. The loop is so short that many waits for memory overlap. */
    public void lookUpIn(int[] table) {
        for (int i = 0; i < size; i++) {
            numbers[i] = table[numbers[i]];
        }
    }

    /** Drops the negative numbers. */
    void dropNegatives() {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            numbers[kept] = numbers[i];
            kept += isNotNegative(numbers[i]);
        }
        size = kept;
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return numbers[index];
    }
}
