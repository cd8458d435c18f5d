package dev.sidestep.web.client.internal.standin;

/** Stands in for the library's, which needs a {@code VarHandle}. */
public final class LittleEndian {
    private LittleEndian() {}

    public static long getLong(byte[] bytes, int offset) {
        long value = 0;
        for (int i = Long.BYTES - 1; i >= 0; i--) {
            value = value << Byte.SIZE | (bytes[offset + i] & 0xFF);
        }
        return value;
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        for (int i = 0; i < Long.BYTES; i++) {
            bytes[offset + i] = (byte) (value >>> (i * Byte.SIZE));
        }
    }
}
