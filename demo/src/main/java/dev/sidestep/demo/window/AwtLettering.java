package dev.sidestep.demo.window;

import dev.sidestep.demo.graphics.Lettering;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.movement.level.Line;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.text.AttributedString;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Lettering with the JDK's shaping. A character that no font has is drawn as {@link #FALLBACK}. */
final class AwtLettering implements Lettering {
    private static final FontRenderContext CONTEXT = new FontRenderContext(null, true, false);

    private final Font usual = new Font(Font.SANS_SERIF, Font.PLAIN, 1);
    private final Map<Integer, Optional<Font>> rareFonts = new HashMap<>();

    /** @throws RunFailure if Java finds no font at all */
    AwtLettering() {
        try {
            boolean unused = usual.canDisplay(FALLBACK);
        } catch (RuntimeException | LinkageError | InternalError e) {
            throw new RunFailure("Java finds no font to draw with: install fontconfig and a font", e);
        }
    }

    @Override
    public Line draw(String text, int sizePixels, int maxWidth) {
        TextLayout layout = new TextLayout(withFonts(drawable(text), sizePixels).getIterator(), CONTEXT);
        int advance = Math.min(maxWidth, Math.round(layout.getAdvance()));
        BufferedImage image = new BufferedImage(
                advance + MARGIN_PIXELS, Math.round(sizePixels * LINE_HEIGHT), BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = image.createGraphics();
        float baseline = Math.round(sizePixels * BASELINE);
        pen.setColor(new Color(0, 0, 0, 170));
        layout.draw(pen, 2, baseline + 1);
        pen.setColor(Color.WHITE);
        layout.draw(pen, 1, baseline);
        pen.dispose();
        int width = image.getWidth();
        ByteBuffer rgba = ByteBuffer.allocate(Integer.BYTES * width * image.getHeight());
        for (int argb : image.getRGB(0, 0, width, image.getHeight(), null, 0, width)) {
            rgba.putInt(Integer.rotateLeft(argb, 8));
        }
        return new Line(width, image.getHeight(), rgba.array(), advance);
    }

    /** The text with {@link #FALLBACK} for all that cannot be shown. It is never empty. */
    String drawable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .forEach(point -> shown.appendCodePoint(
                        Lettering.steers(point) || fontFor(point).isEmpty() ? FALLBACK : point));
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
}
