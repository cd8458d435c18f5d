package dev.sidestep.netcode.internal.session.packet;

import java.util.Arrays;

/** Remembers which of the latest packet numbers have arrived, and restores a number's high bits from them. */
public final class ReplayWindow {
    static final int PACKETS = 256;

    final long[] seen = new long[PACKETS / Long.SIZE];
    private final long firstNumber;
    private long newest;

    ReplayWindow(long firstNumber) {
        newest = firstNumber - 1;
        this.firstNumber = firstNumber;
    }

    /** Whether any packet in the window has not come. */
    public boolean hasGaps() {
        return Arrays.stream(seen).map(Long::bitCount).sum() < Math.min(PACKETS, newest + 1 - firstNumber);
    }

    public long newest() {
        return newest;
    }

    /** The number nearest to the newest that ends in the low {@link PacketFormat#NUMBER_BITS} of {@code truncated}. */
    long expand(int truncated) {
        int unusedBits = Integer.SIZE - PacketFormat.NUMBER_BITS;
        return newest + ((truncated - (int) newest) << unusedBits >> unusedBits);
    }

    /** Records an authentic packet. Returns false if it came before, or is too old to tell. */
    boolean admit(long number) {
        if (number <= newest - PACKETS) {
            return false;
        }
        for (long skipped = Math.max(newest, number - PACKETS) + 1; skipped <= number; skipped++) {
            seen[word(skipped)] &= ~(1L << skipped);
        }
        newest = Math.max(newest, number);
        long before = seen[word(number)];
        seen[word(number)] = before | (1L << number);
        return (before & (1L << number)) == 0;
    }

    private static int word(long number) {
        return (int) (number & (PACKETS - 1)) / Long.SIZE;
    }
}
