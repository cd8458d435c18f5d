package dev.sidestep.netcode.internal.wire;

import dev.sidestep.ecs.internal.io.ZigZag;
import java.util.Arrays;

/** Packs bits, lowest first, straight into a {@link PacketBuffer}, a word at a time. It grows as needed. */
public final class BitWriter {
    static final int LENGTH_ORDER = 4;

    private static final int INITIAL_BYTES = 256;

    private PacketBuffer buffer = new PacketBuffer(INITIAL_BYTES);

    private int capacityWords = INITIAL_BYTES / Long.BYTES;

    /** The bits after the last whole word, which are not in the buffer yet. */
    private long tail;

    private int sizeBits;

    public BitWriter clear() {
        tail = 0;
        sizeBits = 0;
        return this;
    }

    public int sizeBits() {
        return sizeBits;
    }

    public int sizeBytes() {
        return (sizeBits + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** Takes back everything after the first {@code bits}. */
    public void truncate(int bits) {
        tail = word(bits >>> 6) & ((1L << bits) - 1);
        sizeBits = bits;
    }

    /** The 64 bits from {@code 64 * index} on, with zeros past the end. */
    public long word(int index) {
        return index == sizeBits >>> 6 ? tail : buffer.word(index);
    }

    /** Writes the low {@code bits} of a value: 0 to 64 of them. */
    public void write(long value, int bits) {
        if (bits > 0) {
            append(value & (-1L >>> -bits), bits);
        }
    }

    /** As {@link #write}, for a value that has no higher bit set. */
    public void append(long value, int bits) {
        // Shifts use the low six bits of their distance. Two shifts reach 64, which one cannot.
        tail |= value << sizeBits;
        if ((sizeBits & (Long.SIZE - 1)) + bits >= Long.SIZE) {
            store(sizeBits >>> 6, tail);
            tail = (value >>> 1) >>> ~sizeBits;
        }
        sizeBits += bits;
    }

    /**
     * Appends the chosen ones of some short runs of bits, each of which is held above its length. It stops at one that is
     * negative, and returns how far it came.
     */
    public int appendEach(long[] packed, int[] chosen, int from, int to, int lengthBits) {
        // Locals, since this is a server's innermost loop.
        long word = tail;
        int size = sizeBits;
        int i = from;
        for (; i < to && packed[chosen[i]] >= 0; i++) {
            long value = packed[chosen[i]] >>> lengthBits;
            int bits = (int) packed[chosen[i]] & ((1 << lengthBits) - 1);
            word |= value << size;
            if ((size & (Long.SIZE - 1)) + bits >= Long.SIZE) {
                store(size >>> 6, word);
                word = (value >>> 1) >>> ~size;
            }
            size += bits;
        }
        tail = word;
        sizeBits = size;
        return i;
    }

    public void writeFlag(boolean flag) {
        append(flag ? 1 : 0, 1);
    }

    /** Writes a small count in few bits. */
    public void writeCount(int count) {
        writeGolomb(count, 0);
    }

    /** Writes an unsigned int in the exponential Golomb code that spends at least {@code order + 1} bits. */
    public void writeGolomb(int unsigned, int order) {
        long shifted = Integer.toUnsignedLong(unsigned) + (1L << order);
        int tailBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(shifted);
        int zeros = tailBits - order;
        long markedTail = (shifted ^ (1L << tailBits)) << 1 | 1;
        if (zeros + tailBits < Long.SIZE) {
            append(markedTail << zeros, zeros + 1 + tailBits);
        } else {
            append(0, zeros);
            append(markedTail, 1 + tailBits);
        }
    }

    /** Writes a difference of any likely size: a 0 bit for zero, else a 1 bit, its length and its bits below the top. */
    public void writeSigned(int value) {
        if (value == 0) {
            append(0, 1);
        } else {
            int unsigned = ZigZag.encode(value);
            int tailBits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(unsigned);
            long belowTop = unsigned ^ (1 << tailBits);
            append(belowTop << 6 | (long) tailBits << 1 | 1, 6 + tailBits);
        }
    }

    /** Writes a length and that many bytes. */
    public void writeBytes(byte[] source, int offset, int length) {
        writeGolomb(length, LENGTH_ORDER);
        for (int i = offset; i < offset + length; i++) {
            append(source[i] & 0xFF, Byte.SIZE);
        }
    }

    public void writeBytes(byte[] source) {
        writeBytes(source, 0, source.length);
    }

    /** Appends all that another writer holds. */
    public void copy(BitWriter source) {
        int wholeWords = source.sizeBits >>> 6;
        for (int word = 0; word < wholeWords; word++) {
            append(source.buffer.word(word), Long.SIZE);
        }
        append(source.tail, source.sizeBits & (Long.SIZE - 1));
    }

    /** The array whose first {@link #sizeBytes} hold what was written, padded with zeros. It is valid until the next write. */
    public byte[] array() {
        store(sizeBits >>> 6, tail);
        return buffer.array();
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(array(), sizeBytes());
    }

    private void store(int index, long word) {
        if (index == capacityWords) {
            grow();
        }
        buffer.putWord(index, word);
    }

    private void grow() {
        byte[] old = buffer.array();
        buffer = new PacketBuffer(2 * old.length);
        System.arraycopy(old, 0, buffer.array(), 0, old.length);

        capacityWords *= 2;
    }
}
