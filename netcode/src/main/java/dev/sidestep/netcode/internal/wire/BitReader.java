package dev.sidestep.netcode.internal.wire;

import net.openhft.chronicle.bytes.Bytes;

/**
 * Reads what a {@link BitWriter} wrote, from bytes that may be hostile. Nothing throws: reading past the end gives
 * zeros and sets {@link #failed}, so a decoder checks once, before it acts on what it read.
 */
public final class BitReader {
    private long[] words = new long[0];
    private int sizeBits;
    private int position;
    private boolean invalid;

    /** Takes all the readable bytes. */
    public BitReader wrap(Bytes<?> bytes) {
        int length = (int) bytes.readRemaining();
        int wholeWords = length >>> 3;
        if (words.length < wholeWords + 2) {
            words = new long[Math.max(wholeWords + 2, 160)];
        }
        for (int word = 0; word < wholeWords; word++) {
            words[word] = bytes.readLong();
        }
        long last = 0;
        for (int i = 0; i < (length & 7); i++) {
            last |= (long) bytes.readUnsignedByte() << (i * Byte.SIZE);
        }
        words[wholeWords] = last;
        words[wholeWords + 1] = 0;
        sizeBits = length * Byte.SIZE;
        position = 0;
        invalid = false;
        return this;
    }

    public BitReader wrap(byte[] bytes) {
        PacketBuffer buffer = new PacketBuffer(bytes.length);
        System.arraycopy(bytes, 0, buffer.array(), 0, bytes.length);
        return wrap(buffer.readable(0, bytes.length));
    }

    public int sizeBits() {
        return sizeBits;
    }

    public int remainingBits() {
        return Math.max(0, sizeBits - position);
    }

    public boolean failed() {
        return invalid || position > sizeBits;
    }

    /** Marks the input as malformed. */
    public void fail() {
        invalid = true;
    }

    /** Whether all was well and nothing but padding is left. */
    public boolean isAtEnd() {
        return !failed() && sizeBits - position < Byte.SIZE;
    }

    /** Reads 0 to 64 bits. */
    public long read(int bits) {
        long value = bits == 0 ? 0 : peek() & (-1L >>> -bits);
        position += bits;
        return value;
    }

    public int readInt(int bits) {
        return (int) read(bits);
    }

    public boolean readFlag() {
        return read(1) != 0;
    }

    /** Reads a count, and fails with 0 if it is above {@code max}. */
    public int readCount(int max) {
        return readGolomb(0, max);
    }

    /** Reads a Golomb-coded number, and fails with 0 if it is above {@code max}. */
    public int readGolomb(int order, int max) {
        int value = readGolomb(order);
        if (value < 0 || value > max) {
            fail();
            return 0;
        }
        return value;
    }

    public int readGolomb(int order) {
        long ahead = peek();
        int zeros = Long.numberOfTrailingZeros(ahead);
        int tailBits = zeros + order;
        if (tailBits > Integer.SIZE) {
            fail();
            return 0;
        }
        position += zeros + 1;
        long tail = zeros + tailBits < Long.SIZE ? ahead >>> (zeros + 1) : peek();
        position += tailBits;
        return (int) (((1L << tailBits) | (tail & ((1L << tailBits) - 1))) - (1L << order));
    }

    public int readSized() {
        long ahead = peek();
        if ((ahead & 1) == 0) {
            position++;
            return 0;
        }
        int tailBits = (int) (ahead >>> 1) & 31;
        position += 6 + tailBits;
        return (1 << tailBits) | ((int) (ahead >>> 6) & ((1 << tailBits) - 1));
    }

    /** Reads a length and that many bytes. It allocates no more than the input holds. */
    public byte[] readBytes() {
        byte[] bytes = new byte[readGolomb(BitWriter.LENGTH_ORDER, remainingBits() / Byte.SIZE)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) read(Byte.SIZE);
        }
        return bytes;
    }

    public static int unzigzag(int unsigned) {
        return (unsigned >>> 1) ^ -(unsigned & 1);
    }

    private long peek() {
        return position > sizeBits ? 0 : window(words, position);
    }

    /** The 64 bits from {@code bit} on. */
    static long window(long[] words, int bit) {
        int word = bit >>> 6;
        return (words[word] >>> bit) | ((words[word + 1] << 1) << ~bit);
    }
}
