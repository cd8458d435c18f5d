package dev.sidestep.movement.internal.codec;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.io.ZigZag;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;

/** Writes numbers in seven-bit groups, the lowest first, with the top bit set in every byte but the last. */
final class Encoder {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    void unsigned(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes.write((int) rest | 0x80);
            rest >>>= 7;
        }
        bytes.write((int) rest);
    }

    void signed(int value) {
        unsigned(zigzag(value));
    }

    /** A fixed-point number. The lowest bit says whether it has a fraction, which most of a level's do not. */
    void fixed(int value) {
        boolean whole = value % Fixed.ONE == 0;
        unsigned(whole ? zigzag(value / Fixed.ONE) << 1 : (zigzag(value) << 1) | 1);
    }

    /** Every bit of a double. Its bytes are reversed, which makes round numbers short. */
    void real(double value) {
        unsigned(Long.reverseBytes(Double.doubleToLongBits(value)));
    }

    /** The length, and then each UTF-16 unit, so that any string comes back as it was. */
    void name(String name) {
        unsigned(name.length());
        name.chars().forEach(this::unsigned);
    }

    void flag(boolean value) {
        unsigned(value ? 1 : 0);
    }

    /** The length, and then each element. */
    <T> void list(List<T> elements, Consumer<T> writeElement) {
        unsigned(elements.size());
        elements.forEach(writeElement);
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    static long zigzag(int value) {
        return Integer.toUnsignedLong(ZigZag.encode(value));
    }
}
