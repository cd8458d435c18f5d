package dev.sidestep.web.client.internal.patch;

import java.math.BigDecimal;
import org.teavm.jso.JSBody;

/** Reads a decimal as the nearest float or double, as Java does. TeaVM checks the text, but can be a bit or two off. */
public final class Decimals {
    private Decimals() {}

    public static double parseDouble(String text) {
        double rough = Double.parseDouble(text);
        double nearest = parseInBrowser(text);
        return Double.isNaN(nearest) ? rough : nearest;
    }

    public static float parseFloat(String text) {
        double wide = parseDouble(text);
        float rounded = (float) wide;
        float other = wide > rounded ? Math.nextUp(rounded) : Math.nextDown(rounded);
        if (!Double.isFinite(wide) || wide != ((double) rounded + other) / 2) {
            return rounded;
        }
        // The double lies midway between two floats, though the text need not.
        int side = new BigDecimal(text.strip().replaceFirst("[dDfF]$", "")).compareTo(new BigDecimal(wide));
        return side == 0 ? rounded : side > 0 ? Math.max(rounded, other) : Math.min(rounded, other);
    }

    /** NaN for a form that only Java has, such as hexadecimal. */
    @JSBody(params = "text", script = "return Number(text.replace(/[dDfF]\\s*$/, ''));")
    private static native double parseInBrowser(String text);
}
