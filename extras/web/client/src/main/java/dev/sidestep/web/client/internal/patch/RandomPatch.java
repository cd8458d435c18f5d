package dev.sidestep.web.client.internal.patch;

import java.util.Random;
import java.util.random.RandomGenerator;

/** Bounded whole numbers, drawn as the JDK draws them. TeaVM's own are as random, but are others for the same seed. */
public final class RandomPatch {
    private RandomPatch() {}

    /** {@link Random} alone takes a power of two from the high bits. */
    public static int nextInt(Random random, int bound) {
        checkRange(0, bound);
        return Integer.bitCount(bound) == 1
                ? (int) ((bound * (long) (random.nextInt() >>> 1)) >> (Integer.SIZE - 1))
                : nextInt(random, 0, bound);
    }

    public static int nextInt(RandomGenerator random, int bound) {
        return nextInt(random, 0, bound);
    }

    public static long nextLong(RandomGenerator random, long bound) {
        return nextLong(random, 0, bound);
    }

    public static int nextInt(RandomGenerator random, int origin, int bound) {
        checkRange(origin, bound);
        int span = bound - origin;
        while (true) {
            int bits = random.nextInt();
            if (Integer.bitCount(span) == 1) {
                return origin + (bits & (span - 1));
            }
            // A draw from the last, partial run of the span would favour the low numbers.
            int offset = (bits >>> 1) % span;
            if (span > 0 ? (bits >>> 1) - offset + span - 1 >= 0 : bits >= origin && bits < bound) {
                return span > 0 ? origin + offset : bits;
            }
        }
    }

    public static long nextLong(RandomGenerator random, long origin, long bound) {
        checkRange(origin, bound);
        long span = bound - origin;
        while (true) {
            long bits = random.nextLong();
            if (Long.bitCount(span) == 1) {
                return origin + (bits & (span - 1));
            }
            long offset = (bits >>> 1) % span;
            if (span > 0 ? (bits >>> 1) - offset + span - 1 >= 0 : bits >= origin && bits < bound) {
                return span > 0 ? origin + offset : bits;
            }
        }
    }

    private static void checkRange(long origin, long bound) {
        if (origin >= bound) {
            throw new IllegalArgumentException("the bound " + bound + " must be above " + origin);
        }
    }
}
