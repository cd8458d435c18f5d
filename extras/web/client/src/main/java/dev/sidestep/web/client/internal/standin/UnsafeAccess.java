package dev.sidestep.web.client.internal.standin;

/** Stands in for the library's. Nothing here needs {@code Unsafe}, so there is nothing to check or explain. */
public final class UnsafeAccess {
    private UnsafeAccess() {}

    public static HeapBuffer heapBuffer(int capacityBytes) {
        return new HeapBuffer(capacityBytes);
    }

    public static void checkAgrona() {}
}
