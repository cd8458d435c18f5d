package dev.sidestep.demo.graphics;

/**
 * Turns one line of text in any script into pixels, with the fonts of this computer. Nothing in the text is markup, and
 * nothing can paint outside its line.
 */
public interface Lettering {
    /** Stands for a character that cannot be shown. */
    int FALLBACK = '□';

    /** A line's height, in font sizes. */
    float LINE_HEIGHT = 1.35f;

    /** From the top of a line, in font sizes. */
    float BASELINE = 1.02f;

    /** How much wider a line's image is than its advance, for overhangs and the shadow. */
    int MARGIN_PIXELS = 3;

    /** White text with a shadow, and how far it moves the pen. The image starts a pixel to the left of the pen. */
    @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
    record Line(int width, int height, byte[] rgba, int advance) {}

    /** Draws text, and cuts it off at {@code maxWidth} pixels. */
    Line draw(String text, int sizePixels, int maxWidth);

    /** Whether a character would break the line or reorder it, and so must be drawn as {@link #FALLBACK}. */
    static boolean steers(int point) {
        return Character.isISOControl(point)
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
    }
}
