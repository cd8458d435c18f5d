package dev.sidestep.netcode.internal.recording;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what a {@link Sink} wrote, from bytes that are not trusted. */
final class Source {
    private final byte[] array;
    private final int length;
    private int position;

    Source(byte[] array, int length) {
        this.array = array;
        this.length = length;
    }

    boolean hasMore() {
        return position < length;
    }

    long number(long max) {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE - 1 && hasMore(); shift += 7) {
            byte next = array[position++];
            value |= (next & 0x7FL) << shift;
            if (value > max) {
                throw Fault.damaged("a number is out of range");
            }
            if (next >= 0) {
                return value;
            }
        }
        throw Fault.damaged("a number does not end");
    }

    int count(int max) {
        return (int) number(max);
    }

    int signed() {
        long code = number((1L << (Integer.SIZE + 1)) - 1);
        int folded = (int) (code >>> 1);
        int kept = folded >>> 1 ^ -(folded & 1);
        return (code & 1) == 0 ? kept : kept << Short.SIZE;
    }

    long bits() {
        return Integer.toUnsignedLong(signed()) | (long) signed() << Integer.SIZE;
    }

    byte[] bytes(int maxBytes) {
        int count = count(maxBytes);
        if (count > length - position) {
            throw Fault.damaged("a chunk ends too soon");
        }
        position += count;
        return Arrays.copyOfRange(array, position - count, position);
    }

    String text() {
        return new String(bytes(Short.MAX_VALUE), StandardCharsets.UTF_8);
    }
}
