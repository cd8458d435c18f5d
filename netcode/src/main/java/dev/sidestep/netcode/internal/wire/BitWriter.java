package dev.sidestep.netcode.internal.wire;

import java.util.Arrays;
import net.openhft.chronicle.bytes.Bytes;

/** Packs bits, lowest first, and hands them to Chronicle {@link Bytes} a word at a time. It grows as needed. */
public final class BitWriter {
    static final int LENGTH_ORDER = 4;

    private long[] words = new long[160];
    private int sizeBits;

    public BitWriter clear() {
        words[0] = 0;
        sizeBits = 0;
        return this;
    }

    public int sizeBits() {
        return sizeBits;
    }

    /** Takes back everything after the first {@code bits}. */
    public void truncate(int bits) {
        sizeBits = bits;
        words[bits >>> 6] &= (1L << bits) - 1;
    }

    /** Writes the low {@code bits} of a value: 0 to 64 of them. */
    public void write(long value, int bits) {
        if (bits > 0) {
            append(value & (-1L >>> -bits), bits);
        }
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

    /** Writes a value of any likely size: a 0 bit for zero, else a 1 bit, its length and its bits below the top. */
    public void writeSized(int unsigned) {
        if (unsigned == 0) {
            append(0, 1);
        } else {
            int tailBits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(unsigned);
            long tail = unsigned ^ (1 << tailBits);
            append(tail << 6 | (long) tailBits << 1 | 1, 6 + tailBits);
        }
    }

    /** Writes a length and that many bytes. */
    public void writeBytes(byte[] bytes) {
        writeGolomb(bytes.length, LENGTH_ORDER);
        for (byte each : bytes) {
            append(each & 0xFF, Byte.SIZE);
        }
    }

    /** Pads with zeros to the next whole word, and returns its index. */
    public int alignToWord() {
        append(0, -sizeBits & (Long.SIZE - 1));
        return sizeBits >>> 6;
    }

    /** Appends bits that another writer holds. They start at a word there, and only padding follows them in their last. */
    public void copy(BitWriter source, int firstWord, int bits) {
        int word = firstWord;
        int left = bits;
        for (; left > Long.SIZE; left -= Long.SIZE) {
            append(source.words[word++], Long.SIZE);
        }
        append(left == 0 ? 0 : source.words[word], left);
    }

    /** Writes everything to {@code out}, padded with zeros to a whole byte. */
    public void drainTo(Bytes<?> out) {
        int wholeWords = sizeBits >>> 6;
        for (int word = 0; word < wholeWords; word++) {
            out.writeLong(words[word]);
        }
        for (int bit = wholeWords << 6; bit < sizeBits; bit += Byte.SIZE) {
            out.writeByte((byte) (words[wholeWords] >>> bit));
        }
    }

    public byte[] toByteArray() {
        PacketBuffer buffer = new PacketBuffer((sizeBits + 7) >>> 3);
        drainTo(buffer.clear());
        return buffer.array();
    }

    /** Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ..., so that small differences of either sign are small. */
    public static int zigzag(int signed) {
        return (signed << 1) ^ (signed >> 31);
    }

    private void append(long clean, int bits) {
        int word = sizeBits >>> 6;
        if (word + 2 >= words.length) {
            words = Arrays.copyOf(words, words.length * 2);
        }
        // Shifts use the low six bits of their distance. Two shifts reach 64, which one cannot.
        words[word] |= clean << sizeBits;
        words[word + 1] = (clean >>> 1) >>> ~sizeBits;
        sizeBits += bits;
    }
}
