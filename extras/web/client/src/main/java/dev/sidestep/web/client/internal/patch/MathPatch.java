package dev.sidestep.web.client.internal.patch;

import org.teavm.jso.JSBody;

/** The methods of {@link Math} that TeaVM lacks or gets wrong, with the results that Java specifies. */
public final class MathPatch {
    /** Every double from here on is a whole number. */
    private static final double ALL_WHOLE = 0x1p52;

    /** A double times this many twos, or divided by them, is zero or infinite. */
    private static final int MAX_SCALE = 2200;

    private static final int SCALE_STEP = 1000;

    private MathPatch() {}

    public static double rint(double value) {
        double size = Math.abs(value);
        return size < ALL_WHOLE ? Math.copySign(size + ALL_WHOLE - ALL_WHOLE, value) : value;
    }

    public static long round(double value) {
        double below = Math.floor(value);
        return (long) (value - below >= 0.5 ? below + 1 : below);
    }

    public static int round(float value) {
        return (int) (double) round((double) value);
    }

    public static double toRadians(double degrees) {
        return degrees * (Math.PI / 180);
    }

    public static double toDegrees(double radians) {
        return radians * (180 / Math.PI);
    }

    public static double ulp(double value) {
        return Double.isFinite(value)
                ? scalb(0x1p-52, Math.max(Math.getExponent(value), Double.MIN_EXPONENT))
                : Math.abs(value);
    }

    public static double nextAfter(double start, double direction) {
        return start < direction
                ? Math.nextUp(start)
                : start > direction ? Math.nextDown(start) : start == direction ? direction : Double.NaN;
    }

    public static float nextAfter(float start, double direction) {
        return start < direction
                ? Math.nextUp(start)
                : start > direction ? Math.nextDown(start) : start == direction ? (float) direction : Float.NaN;
    }

    /** The odd part of the scale goes first, so that only the last step can round. */
    public static double scalb(double value, int scale) {
        int left = Math.max(-MAX_SCALE, Math.min(scale, MAX_SCALE));
        double scaled = value * powerOfTwo(left % SCALE_STEP);
        for (int steps = Math.abs(left / SCALE_STEP); steps > 0; steps--) {
            scaled *= powerOfTwo(left < 0 ? -SCALE_STEP : SCALE_STEP);
        }
        return scaled;
    }

    public static float scalb(float value, int scale) {
        return (float) scalb((double) value, scale);
    }

    public static long multiplyHigh(long a, long b) {
        long lowA = a & 0xFFFF_FFFFL;
        long lowB = b & 0xFFFF_FFFFL;
        long middle = (a >> 32) * lowB + ((lowA * lowB) >>> 32);
        long otherMiddle = lowA * (b >> 32) + (middle & 0xFFFF_FFFFL);
        return (a >> 32) * (b >> 32) + (middle >> 32) + (otherMiddle >> 32);
    }

    // TeaVM works the rest out from exp, log and pow, which is far less accurate than Java promises.

    public static double hypot(double x, double y) {
        return callBrowser("hypot", x, y);
    }

    public static double cbrt(double x) {
        return callBrowser("cbrt", x, 0);
    }

    public static double log10(double x) {
        return callBrowser("log10", x, 0);
    }

    public static double log1p(double x) {
        return callBrowser("log1p", x, 0);
    }

    public static double expm1(double x) {
        return callBrowser("expm1", x, 0);
    }

    public static double sinh(double x) {
        return callBrowser("sinh", x, 0);
    }

    public static double cosh(double x) {
        return callBrowser("cosh", x, 0);
    }

    public static double tanh(double x) {
        return callBrowser("tanh", x, 0);
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
    }

    @JSBody(
            params = {"name", "x", "y"},
            script = "return Math[name](x, y);")
    private static native double callBrowser(String name, double x, double y);
}
