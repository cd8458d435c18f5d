package dev.sidestep.netcode.internal.wire;

import dev.sidestep.ecs.internal.io.LittleEndian;
import dev.sidestep.ecs.internal.io.ZigZag;

/**
 * Reads what a {@link BitWriter} wrote, from bytes that may be hostile. Nothing throws: reading past the end gives
 * zeros and sets {@link #failed}, so a decoder checks once, before it acts on what it read.
 */
public final class BitReader {

    /** A look ahead loads eight bytes, of which up to seven bits have been read. */
    private static final int PEEK_BITS = Long.SIZE - (Byte.SIZE - 1);

    /** A copy of the input, and then a long of zeros. */
    private byte[] padded = new byte[Long.BYTES];

    private int sizeBits;
    private int position;
    private boolean invalid;

    public BitReader wrap(byte[] bytes, int offset, int length) {
        if (padded.length < length + Long.BYTES) {
            padded = new byte[Math.max(length + Long.BYTES, 2 * padded.length)];
        }
        System.arraycopy(bytes, offset, padded, 0, length);
        LittleEndian.putLong(padded, length, 0L);
        sizeBits = length * Byte.SIZE;
        position = 0;
        invalid = false;
        return this;
    }

    public BitReader wrap(byte[] bytes) {
        return wrap(bytes, 0, bytes.length);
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
        if (bits > PEEK_BITS) {
            return read(Integer.SIZE) | read(bits - Integer.SIZE) << Integer.SIZE;
        }
        long value = peek() & ((1L << bits) - 1);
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
        int length = 2 * zeros + 1 + order;
        if (length > Integer.SIZE) {
            return readLongGolomb(zeros, order);
        }
        position += length;
        int top = Integer.lowestOneBit((int) ahead) << order;
        return top - (1 << order) + ((int) ahead >>> zeros >>> 1 & (top - 1));
    }

    private int readLongGolomb(int zeros, int order) {
        if (zeros + order > Integer.SIZE) {
            fail();
            return 0;
        }
        position += zeros + 1;
        return (int) ((1L << (zeros + order)) - (1L << order) + read(zeros + order));
    }

    public int readSigned() {
        long ahead = peek();
        if ((ahead & 1) == 0) {
            position++;
            return 0;
        }
        int tailBits = (int) (ahead >>> 1) & 31;
        position += 6 + tailBits;
        return ZigZag.decode((1 << tailBits) | ((int) (ahead >>> 6) & ((1 << tailBits) - 1)));
    }

    /** Reads a length and that many bytes. It allocates no more than the input holds. */
    public byte[] readBytes() {
        byte[] bytes = new byte[readGolomb(BitWriter.LENGTH_ORDER, remainingBits() / Byte.SIZE)];
        fill(bytes, bytes.length);
        return bytes;
    }

    /** Reads a length and that many bytes, and returns the length. It fails if they do not fit. */
    public int readBytes(byte[] into) {
        int length = readGolomb(BitWriter.LENGTH_ORDER, Math.min(into.length, remainingBits() / Byte.SIZE));
        fill(into, length);
        return length;
    }

    private void fill(byte[] into, int length) {
        for (int i = 0; i < length; i++) {
            into[i] = (byte) read(Byte.SIZE);
        }
    }

    /** The next {@link #PEEK_BITS} bits or more, which stay unread. */
    private long peek() {
        return LittleEndian.getLong(padded, Math.min(position, sizeBits) >>> 3) >>> (position & (Byte.SIZE - 1));
    }

    public void skip(int bits) {
        position += bits;
    }
}
