package dev.sidestep.movement.internal.geometry;

import dev.sidestep.ecs.Fixed;

/**
 * A horizontal vector split into a unit vector and a length. Unit vectors and fractions have 30 bits below the point:
 * enough to place a body against a wall as long as the world, and few enough that a dot product fits 64 bits.
 */
public final class Direction {
    /** How many bits of a unit vector or a fraction lie below the point. */
    public static final int BITS = 30;

    /** The length of a unit vector, and the whole of a fraction. */
    public static final int ONE = 1 << BITS;

    public int x;
    public int y;
    public long length;

    /** Takes the direction of a difference of coordinates; east for the zero vector. */
    public Direction of(long dx, long dy) {
        if (dx == 0 || dy == 0) {
            x = dy == 0 ? (dx < 0 ? -ONE : ONE) : 0;
            y = Long.signum(dy) * ONE;
            length = Math.abs(dx + dy);
            return this;
        }
        int spareBits = Long.numberOfLeadingZeros(Math.abs(dx) | Math.abs(dy)) - (Long.SIZE - 1 - BITS);
        long fullX = spareBits >= 0 ? dx << spareBits : dx / (1 << -spareBits);
        long fullY = spareBits >= 0 ? dy << spareBits : dy / (1 << -spareBits);
        long fullLength = Fixed.sqrt(fullX * fullX + fullY * fullY);
        x = (int) ((fullX << BITS) / fullLength);
        y = (int) ((fullY << BITS) / fullLength);
        length = spareBits >= 0 ? fullLength >> spareBits : fullLength << -spareBits;
        return this;
    }

    /** How far a vector reaches along this direction. */
    public long along(long dx, long dy) {
        return (dx * x + dy * y) / ONE;
    }

    /** How far a vector reaches to the left of this direction. */
    public long across(long dx, long dy) {
        return (dy * x - dx * y) / ONE;
    }

    /** A fraction of a length, rounded toward zero so that it is the same in every direction. */
    public static long scale(long length, int fraction) {
        return length * fraction / ONE;
    }

    /** What fraction a part is of a positive whole, held between 0 and {@link #ONE}. */
    public static int fraction(long part, long whole) {
        return part <= 0 ? 0 : part >= whole ? ONE : (int) ((part << BITS) / whole);
    }
}
