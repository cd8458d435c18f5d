package dev.sidestep.netcode.internal.link;

import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * Cuts a game payload that is too large for a packet, and puts it together again. Only a very wide entity needs that. The
 * fragments have consecutive packet numbers, and the last is acknowledged only when the whole has been used.
 */
final class Fragments {
    private static final int FRAGMENT_BYTES = 1160;
    private static final int INDEX_BITS = 4;

    private byte[] whole = new byte[0];
    private byte[] fragment = new byte[0];
    private long firstNumber;
    private int count;
    private int missingBits;
    private int sizeBytes;

    static int countFor(BitWriter payload) {
        return (payload.sizeBytes() + FRAGMENT_BYTES - 1) / FRAGMENT_BYTES;
    }

    static void write(BitWriter out, BitWriter payload, int index) {
        int offset = index * FRAGMENT_BYTES;
        out.write(index, INDEX_BITS);
        out.write(countFor(payload) - 1, INDEX_BITS);
        out.writeBytes(payload.array(), offset, Math.min(FRAGMENT_BYTES, payload.sizeBytes() - offset));
    }

    /** Keeps a fragment. One of a newer payload replaces what has been gathered, and one of an older is ignored. */
    Verdict read(BitReader in, long number) {
        if (whole.length == 0) {
            whole = new byte[FRAGMENT_BYTES << INDEX_BITS];
            fragment = new byte[FRAGMENT_BYTES];
        }
        int index = in.readInt(INDEX_BITS);
        int total = 1 + in.readInt(INDEX_BITS);
        int length = in.readBytes(fragment);
        if (!in.isAtEnd() || index >= total || (index < total - 1 && length != FRAGMENT_BYTES)) {
            return Verdict.MALFORMED;
        }
        if (number - index > firstNumber) {
            firstNumber = number - index;
            count = total;
            missingBits = (1 << total) - 1;
        }
        if (number - index != firstNumber || total != count || (missingBits >>> index & 1) == 0) {
            return Verdict.IGNORED;
        }
        System.arraycopy(fragment, 0, whole, index * FRAGMENT_BYTES, length);
        missingBits &= ~(1 << index);
        if (index == total - 1) {
            sizeBytes = index * FRAGMENT_BYTES + length;
        }
        return Verdict.ACCEPTED;
    }

    boolean isWhole() {
        return missingBits == 0;
    }

    long lastNumber() {
        return firstNumber + count - 1;
    }

    BitReader wholeIn(BitReader reader) {
        return reader.wrap(whole, 0, sizeBytes);
    }
}
