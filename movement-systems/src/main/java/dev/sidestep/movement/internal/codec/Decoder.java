package dev.sidestep.movement.internal.codec;

import dev.sidestep.ecs.Fixed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what {@link Encoder} wrote. Anything else is refused with an {@link IllegalArgumentException}. */
final class Decoder {
    private final byte[] bytes;
    private int position;

    Decoder(byte[] bytes) {
        this.bytes = bytes;
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (position == bytes.length) {
                throw cutShort();
            }
            byte group = bytes[position++];
            value |= (group & 0x7FL) << shift;
            if (group >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("the number before byte " + position + " is too long");
    }

    /** A number from 0 to {@code most}. */
    int upTo(int most, String what) {
        long value = unsigned();
        if (value < 0 || value > most) {
            throw new IllegalArgumentException(what + " is " + Long.toUnsignedString(value) + "; the limit is " + most);
        }
        return (int) value;
    }

    /** How many of something follow. It is safe to allocate for them, since each takes at least a byte. */
    int count(int most, String what) {
        int count = upTo(most, "the number of " + what);
        if (count > bytes.length - position) {
            throw cutShort();
        }
        return count;
    }

    <T> List<T> list(int most, String what, Supplier<T> readElement) {
        List<T> elements = new ArrayList<>();
        for (int left = count(most, what); left > 0; left--) {
            elements.add(readElement.get());
        }
        return elements;
    }

    int signed() {
        return unzigzag(unsigned());
    }

    int fixed() {
        long value = unsigned();
        return (value & 1) == 0 ? unzigzag(value >>> 1) * Fixed.ONE : unzigzag(value >>> 1);
    }

    double real() {
        return Double.longBitsToDouble(Long.reverseBytes(unsigned()));
    }

    boolean flag() {
        return upTo(1, "a flag") == 1;
    }

    void expectEnd() {
        if (position < bytes.length) {
            throw new IllegalArgumentException((bytes.length - position) + " bytes are left over");
        }
    }

    static int unzigzag(long value) {
        return (int) ((value >>> 1) ^ -(value & 1));
    }

    private IllegalArgumentException cutShort() {
        return new IllegalArgumentException("they are cut short at " + bytes.length + " bytes");
    }
}
