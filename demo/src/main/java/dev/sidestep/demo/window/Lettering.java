package dev.sidestep.demo.window;

import dev.sidestep.demo.run.RunFailure;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.image.BufferedImage;
import java.text.AttributedString;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Turns one line of text in any script into pixels, with the JDK's shaping and the fonts of this computer. Nothing in
 * the text is markup, and nothing can paint outside its line.
 */
final class Lettering {
    /** Stands for a character that no font has, or that would steer the layout. */
    static final int FALLBACK = '□';

    /** A line's height, in font sizes. */
    static final float LINE_HEIGHT = 1.35f;

    private static final float BASELINE = 1.02f;
    private static final FontRenderContext CONTEXT = new FontRenderContext(null, true, false);

    private final Font usual = new Font(Font.SANS_SERIF, Font.PLAIN, 1);
    private final Map<Integer, Optional<Font>> rareFonts = new HashMap<>();

    /** White text with a shadow, and how far it moves the pen. The image starts a pixel to the left of the pen. */
    record Line(BufferedImage image, int advance) {}

    /** @throws RunFailure if Java finds no font at all */
    Lettering() {
        try {
            boolean unused = usual.canDisplay(FALLBACK);
        } catch (RuntimeException | LinkageError | InternalError e) {
            throw new RunFailure("Java finds no font to draw with: install fontconfig and a font", e);
        }
    }

    /** Draws text, and cuts it off at {@code maxWidth} pixels. */
    Line draw(String text, int sizePixels, int maxWidth) {
        TextLayout layout = new TextLayout(withFonts(drawable(text), sizePixels).getIterator(), CONTEXT);
        int advance = Math.min(maxWidth, Math.round(layout.getAdvance()));
        BufferedImage image =
                new BufferedImage(advance + 3, Math.round(sizePixels * LINE_HEIGHT), BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = image.createGraphics();
        float baseline = Math.round(sizePixels * BASELINE);
        pen.setColor(new Color(0, 0, 0, 170));
        layout.draw(pen, 2, baseline + 1);
        pen.setColor(Color.WHITE);
        layout.draw(pen, 1, baseline);
        pen.dispose();
        return new Line(image, advance);
    }

    /** The text with {@link #FALLBACK} for all that cannot be shown. It is never empty. */
    String drawable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .forEach(point ->
                        shown.appendCodePoint(steers(point) || fontFor(point).isEmpty() ? FALLBACK : point));
        return shown.isEmpty() ? " " : shown.toString();
    }

    private AttributedString withFonts(String text, float sizePixels) {
        AttributedString styled = new AttributedString(text);
        for (int start = 0, end; start < text.length(); start = end) {
            int point = text.codePointAt(start);
            end = start + Character.charCount(point);
            styled.addAttribute(TextAttribute.FONT, fontFor(point).orElse(usual).deriveFont(sizePixels), start, end);
        }
        return styled;
    }

    private Optional<Font> fontFor(int point) {
        if (usual.canDisplay(point)) {
            return Optional.of(usual);
        }
        return rareFonts.computeIfAbsent(
                point,
                rare -> Arrays.stream(GraphicsEnvironment.getLocalGraphicsEnvironment()
                                .getAllFonts())
                        .filter(font -> font.canDisplay(rare))
                        .findFirst());
    }

    private static boolean steers(int point) {
        return Character.isISOControl(point)
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
    }
}
