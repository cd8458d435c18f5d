package dev.sidestep.netcode.internal.support;

import java.util.Arrays;

/** Hands out ints by falling priority, and the lower of equals first. Unlike the JDK's queue it allocates nothing. */
public final class PriorityHeap {
    /** The priority's bits above the value's. The bits of positive floats order as the floats do. */
    private long[] keys = new long[64];

    private int size;
    private boolean isOrdered;

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Both must not be negative. */
    public void add(int value, float priority) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
        }
        keys[size++] = ((long) Float.floatToRawIntBits(priority) << Integer.SIZE) | (Integer.MAX_VALUE - value);
        isOrdered = false;
    }

    public float topPriority() {
        order();
        return Float.intBitsToFloat((int) (keys[0] >>> Integer.SIZE));
    }

    public int pop() {
        order();
        int value = Integer.MAX_VALUE - (int) keys[0];
        sink(0, keys[--size]);
        return value;
    }

    /** Ordering all at once takes linear time, and most users then pop only a few. */
    private void order() {
        for (int parent = isOrdered ? -1 : size / 2 - 1; parent >= 0; parent--) {
            sink(parent, keys[parent]);
        }
        isOrdered = true;
    }

    private void sink(int from, long key) {
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && keys[child + 1] > keys[child]) {
                child++;
            }
            if (keys[child] <= key) {
                break;
            }
            keys[at] = keys[child];
            at = child;
        }
        keys[at] = key;
    }
}
