package dev.sidestep.web.client.internal.patch;

/**
 * What TeaVM turns into single instructions that are not quite Java's. WebAssembly's division stops the page where Java throws or
 * wraps, and TeaVM's {@code %} on floats rounds.
 */
public final class Operators {
    private Operators() {}

    public static int divide(int dividend, int divisor) {
        checkNotZero(divisor);
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static long divide(long dividend, long divisor) {
        checkNotZero(divisor);
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static int remainder(int dividend, int divisor) {
        checkNotZero(divisor);
        return dividend % divisor;
    }

    public static long remainder(long dividend, long divisor) {
        checkNotZero(divisor);
        return dividend % divisor;
    }

    public static float remainder(float dividend, float divisor) {
        return (float) remainder((double) dividend, (double) divisor);
    }

    /** Long division in binary. Each subtraction is of numbers within a factor of two of each other, and so is exact. */
    public static double remainder(double dividend, double divisor) {
        double left = Math.abs(dividend);
        double unit = Math.abs(divisor);
        if (!(left < Double.POSITIVE_INFINITY && unit > 0)) {
            return Double.NaN;
        }
        double multiple = unit;
        while (2 * multiple <= left) {
            multiple *= 2;
        }
        for (; left >= unit; multiple /= 2) {
            left -= left >= multiple ? multiple : 0;
        }
        return Math.copySign(left, dividend);
    }

    public static int divideUnsigned(int dividend, int divisor) {
        checkNotZero(divisor);
        return Integer.divideUnsigned(dividend, divisor);
    }

    public static long divideUnsigned(long dividend, long divisor) {
        checkNotZero(divisor);
        return Long.divideUnsigned(dividend, divisor);
    }

    public static int remainderUnsigned(int dividend, int divisor) {
        checkNotZero(divisor);
        return Integer.remainderUnsigned(dividend, divisor);
    }

    public static long remainderUnsigned(long dividend, long divisor) {
        checkNotZero(divisor);
        return Long.remainderUnsigned(dividend, divisor);
    }

    /** TeaVM subtracts from zero, which never gives -0. */
    public static double negate(double value) {
        return value * -1;
    }

    public static float negate(float value) {
        return value * -1;
    }

    /** Java gives every NaN the same bits here, and TeaVM does not. */
    public static long doubleToLongBits(double value) {
        return Double.isNaN(value) ? 0x7FF8_0000_0000_0000L : Double.doubleToLongBits(value);
    }

    public static int floatToIntBits(float value) {
        return Float.isNaN(value) ? 0x7FC0_0000 : Float.floatToIntBits(value);
    }

    private static void checkNotZero(long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }
}
