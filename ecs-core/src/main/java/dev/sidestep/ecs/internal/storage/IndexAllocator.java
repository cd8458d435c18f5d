package dev.sidestep.ecs.internal.storage;

import java.util.Arrays;

/** Small integers that are taken and released, lowest first, so that whatever they index stays packed. */
public final class IndexAllocator {
    /** Room for as many indexes as a client usually has, so that its view does not allocate as it changes. */
    private long[] words = new long[2];

    private int firstOpenWord;

    public int takeLowest() {
        while (firstOpenWord < words.length && words[firstOpenWord] == -1) {
            firstOpenWord++;
        }
        if (firstOpenWord == words.length) {
            words = Arrays.copyOf(words, words.length * 2);
        }
        int bit = Long.numberOfTrailingZeros(~words[firstOpenWord]);
        words[firstOpenWord] |= 1L << bit;
        return firstOpenWord * Long.SIZE + bit;
    }

    public void release(int index) {
        int word = index / Long.SIZE;
        if (word < words.length) {
            words[word] &= ~(1L << index);
            firstOpenWord = Math.min(firstOpenWord, word);
        }
    }

    void copyFrom(IndexAllocator other) {
        if (words.length < other.words.length) {
            words = new long[other.words.length];
        }
        System.arraycopy(other.words, 0, words, 0, other.words.length);
        Arrays.fill(words, other.words.length, words.length, 0);
        firstOpenWord = other.firstOpenWord;
    }
}
