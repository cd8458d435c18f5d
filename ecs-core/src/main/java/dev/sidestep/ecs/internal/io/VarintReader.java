package dev.sidestep.ecs.internal.io;

import java.util.Arrays;

/**
 * Reads untrusted bytes that hold unsigned LEB128 numbers: seven bits to a byte, the lowest first, with the top bit set in
 * every byte but the last. Each format supplies its own errors.
 */
public abstract class VarintReader {
    private final byte[] bytes;
    private int position;

    protected VarintReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The error for bytes that end, after this many, in the middle of a value. */
    protected abstract RuntimeException cutShort(int lengthBytes);

    /** The error for a number that has not ended after ten bytes. */
    protected abstract RuntimeException tooLong(int endOffset);

    public final int remainingBytes() {
        return bytes.length - position;
    }

    /** The result is negative if its 64th bit is set. */
    public final long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            require(1);
            byte group = bytes[position++];
            value |= (group & 0x7FL) << shift;
            if (group >= 0) {
                return value;
            }
        }
        throw tooLong(position);
    }

    protected final byte[] take(int lengthBytes) {
        require(lengthBytes);
        position += lengthBytes;
        return Arrays.copyOfRange(bytes, position - lengthBytes, position);
    }

    protected final void require(int lengthBytes) {
        if (lengthBytes > remainingBytes()) {
            throw cutShort(bytes.length);
        }
    }
}
