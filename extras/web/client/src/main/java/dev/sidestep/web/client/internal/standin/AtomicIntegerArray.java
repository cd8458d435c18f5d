package dev.sidestep.web.client.internal.standin;

/** Stands in for the JDK's. A page has one thread. */
public final class AtomicIntegerArray {
    private final int[] values;

    public AtomicIntegerArray(int length) {
        values = new int[length];
    }

    public int get(int index) {
        return values[index];
    }

    public void set(int index, int value) {
        values[index] = value;
    }

    public int getAndSet(int index, int value) {
        int old = values[index];
        values[index] = value;
        return old;
    }
}
