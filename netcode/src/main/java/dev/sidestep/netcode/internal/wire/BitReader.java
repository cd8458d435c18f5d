package dev.sidestep.netcode.internal.wire;

import dev.sidestep.ecs.internal.io.ZigZag;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads what a {@link BitWriter} wrote, from bytes that may be hostile. Nothing throws: reading past the end gives
 * zeros and sets {@link #failed}, so a decoder checks once, before it acts on what it read.
 */
public final class BitReader {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private long[] words = new long[0];
    private int sizeBits;
    private int position;
    private boolean invalid;

    public BitReader wrap(byte[] bytes, int offset, int length) {
        int wholeWords = length >>> 3;
        if (words.length < wholeWords + 2) {
            words = new long[Math.max(wholeWords + 2, 2 * words.length)];
        }
        for (int word = 0; word < wholeWords; word++) {
            words[word] = (long) LONGS.get(bytes, offset + word * Long.BYTES);
        }
        long last = 0;
        for (int i = length - 1; i >= wholeWords * Long.BYTES; i--) {
            last = last << Byte.SIZE | (bytes[offset + i] & 0xFF);
        }
        words[wholeWords] = last;
        words[wholeWords + 1] = 0;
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

    /** The next 64 bits, which stay unread. */
    public long peek() {
        int word = position >>> 6;
        return position > sizeBits ? 0 : (words[word] >>> position) | ((words[word + 1] << 1) << ~position);
    }

    public void skip(int bits) {
        position += bits;
    }
}
