package dev.sidestep.web.client.internal.standin;

/** Stands in for the library's, which is Agrona's. Every offset is a multiple of four. */
public final class HeapBuffer {
    private final int[] ints;

    HeapBuffer(int capacityBytes) {
        ints = new int[capacityBytes / Integer.BYTES];
    }

    public int getInt(int offset) {
        return ints[offset / Integer.BYTES];
    }

    public void putInt(int offset, int value) {
        ints[offset / Integer.BYTES] = value;
    }

    public long getLong(int offset) {
        return Integer.toUnsignedLong(getInt(offset)) | (long) getInt(offset + Integer.BYTES) << Integer.SIZE;
    }

    public void putLong(int offset, long value) {
        putInt(offset, (int) value);
        putInt(offset + Integer.BYTES, (int) (value >>> Integer.SIZE));
    }
}
