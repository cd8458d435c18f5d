package dev.sidestep.ecs.internal.io;

/** Numbers 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that an int near zero has a short unsigned code. */
public final class ZigZag {
    private ZigZag() {}

    /** The code is unsigned, and takes all 32 bits. */
    public static int encode(int value) {
        return (value << 1) ^ (value >> 31);
    }

    public static int decode(int code) {
        return (code >>> 1) ^ -(code & 1);
    }
}
