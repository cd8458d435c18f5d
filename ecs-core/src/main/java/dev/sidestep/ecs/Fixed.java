package dev.sidestep.ecs;

/** 16.16 fixed-point arithmetic on plain ints, which gives the same bits on every JVM. The format, and so its constants, never change. */
public final class Fixed {
    /** How many of the 32 bits lie below the binary point. */
    public static final int FRACTION_BITS = 16;

    /** One whole unit. */
    public static final int ONE = 1 << FRACTION_BITS;

    private static final long HALF = ONE / 2;

    private Fixed() {}

    /**
     * Converts a setting to the nearest fixed-point number.
     *
     * @throws IllegalArgumentException unless -32768 &le; {@code units} &lt; 32768
     */
    public static int of(double units) {
        double raw = Math.rint(units * ONE);
        if (!(raw >= Integer.MIN_VALUE && raw <= Integer.MAX_VALUE)) {
            throw new IllegalArgumentException(units + " is outside the fixed-point range, -32768 to 32767.99998");
        }
        return (int) raw;
    }

    /** Converts to units for a renderer or a report. The result is exact. */
    public static double toUnits(long fixed) {
        return fixed / (double) ONE;
    }

    /**
     * The product, rounded to nearest with ties away from zero, so that negating a factor negates the result. Beyond the
     * fixed-point range it wraps.
     */
    public static int mul(int a, int b) {
        long product = (long) a * b;
        return (int) ((product + HALF + (product >> 63)) >> FRACTION_BITS);
    }

    /**
     * The quotient, rounded toward zero and held to the fixed-point range.
     *
     * @throws ArithmeticException if {@code divisor} is 0
     */
    public static int div(int dividend, int divisor) {
        return saturate(((long) dividend << FRACTION_BITS) / divisor);
    }

    /** The length of a vector, rounded down and held to the fixed-point range. */
    public static int length(int x, int y) {
        long squared = (long) x * x + (long) y * y;
        return squared < 0 ? Integer.MAX_VALUE : saturate(sqrt(squared));
    }

    /**
     * The integer square root, rounded down. The root of a product of two fixed-point numbers is a fixed-point number.
     *
     * @throws ArithmeticException if {@code value} is negative
     */
    public static long sqrt(long value) {
        if (value < 0) {
            throw new ArithmeticException("square root of " + value);
        }
        // IEEE 754 fixes every bit of Math.sqrt. Rounding the argument to 53 bits can only make it one too high.
        long root = (long) Math.sqrt((double) value);
        return root * root > value ? root - 1 : root;
    }

    /** The int nearest to {@code value}. */
    public static int saturate(long value) {
        return (int) value == value ? (int) value : value < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }
}
