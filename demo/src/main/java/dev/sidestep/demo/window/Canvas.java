package dev.sidestep.demo.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws the flat things over the picture. Lengths are points, from the top left, and the window is at least 800 by 500
 * of them whatever its pixels. All is drawn from one texture, which starts afresh when it is full.
 */
final class Canvas implements Disposable {
    static final float SMALL = 11;
    static final float NORMAL = 13;
    static final float LARGE = 24;

    private static final float MIN_WIDTH = 800;
    private static final float MIN_HEIGHT = 500;
    private static final int ATLAS_PIXELS = 2048;
    private static final int WHITE_PIXELS = 4;
    private static final float WHITE_UV = 2f / ATLAS_PIXELS;

    private record Key(String text, int sizePixels) {}

    private record Stamp(int x, int y, int width, int height, int advance) {}

    private final Lettering lettering = new Lettering();
    private final SpriteBatch batch = new SpriteBatch();
    private final Texture atlas = new Texture(ATLAS_PIXELS, ATLAS_PIXELS, Pixmap.Format.RGBA8888);
    private final Map<Key, Stamp> stamps = new HashMap<>();
    private final float[] quad = new float[20];
    private int shelfX = WHITE_PIXELS;
    private int shelfY;
    private int shelfHeight = WHITE_PIXELS;
    private float scale = 1;

    Canvas() {
        Pixmap white = new Pixmap(WHITE_PIXELS, WHITE_PIXELS, Pixmap.Format.RGBA8888);
        white.setColor(Color.WHITE);
        white.fill();
        atlas.draw(white, 0, 0);
        white.dispose();
    }

    void begin() {
        int width = Gdx.graphics.getBackBufferWidth();
        int height = Gdx.graphics.getBackBufferHeight();
        float fit = Math.min(width / MIN_WIDTH, height / MIN_HEIGHT);
        // A larger window gives more room as well as larger text.
        scale = Math.min(fit, 0.35f + 0.65f * fit);
        Gdx.gl.glViewport(0, 0, width, height);
        batch.getProjectionMatrix().setToOrtho(0, width, height, 0, 0, 1);
        batch.begin();
    }

    void end() {
        batch.end();
    }

    float width() {
        return Gdx.graphics.getBackBufferWidth() / scale;
    }

    float height() {
        return Gdx.graphics.getBackBufferHeight() / scale;
    }

    int pixels(float points) {
        return Math.round(points * scale);
    }

    /** Sets the colour of all that follows. */
    Canvas ink(Color colour, float alpha) {
        batch.setColor(colour.r, colour.g, colour.b, colour.a * MathUtils.clamp(alpha, 0, 1));
        return this;
    }

    Canvas ink(Color colour) {
        return ink(colour, 1);
    }

    void rectangle(float x, float y, float width, float height) {
        line(x, y + height / 2, x + width, y + height / 2, height);
    }

    void line(float fromX, float fromY, float toX, float toY, float thickness) {
        float share = thickness / 2 / Math.max(1e-3f, Vector2.dst(fromX, fromY, toX, toY));
        float x = (fromY - toY) * share;
        float y = (toX - fromX) * share;
        corner(0, fromX + x, fromY + y);
        corner(1, fromX - x, fromY - y);
        corner(2, toX - x, toY - y);
        corner(3, toX + x, toY + y);
        batch.draw(atlas, quad, 0, quad.length);
    }

    /** An arrowhead, with its heading in radians anticlockwise from straight up. */
    void arrow(float x, float y, float heading, float size) {
        for (int i = 0; i < 4; i++) {
            float angle = heading + (i == 2 ? MathUtils.PI : i == 0 ? 0 : (2 - i) * 2.45f);
            float reach = i == 2 ? size * 0.35f : size;
            corner(i, x - reach * MathUtils.sin(angle), y - reach * MathUtils.cos(angle));
        }
        batch.draw(atlas, quad, 0, quad.length);
    }

    /** Draws a line of text below and to the right of a point, and returns where it ends. */
    float text(String text, float x, float y, float size) {
        return text(text, x, y, size, width() - x);
    }

    /** The same, cut off at a width. */
    float text(String text, float x, float y, float size, float maxWidth) {
        int pen = pixels(x);
        int limit = pixels(x + maxWidth);
        int step = step(text);
        for (int i = 0; i < text.length() && pen < limit; i += step) {
            Stamp stamp = stamp(text.substring(i, i + step), size);
            int width = Math.min(stamp.width, limit - pen + 2);
            batch.draw(
                    atlas, pen - 1, pixels(y), width, stamp.height, stamp.x, stamp.y, width, stamp.height, false, true);
            pen += stamp.advance;
        }
        return Math.min(pen, limit) / scale;
    }

    void textCentred(String text, float x, float y, float size) {
        text(text, x - measure(text, size) / 2, y, size);
    }

    void textEndingAt(String text, float x, float y, float size) {
        text(text, x - measure(text, size), y, size);
    }

    float measure(String text, float size) {
        int width = 0;
        int step = step(text);
        for (int i = 0; i < text.length(); i += step) {
            width += stamp(text.substring(i, i + step), size).advance;
        }
        return width / scale;
    }

    /** Breaks text into lines no wider than {@code width}, between words where it can. */
    List<String> wrap(String text, float size, float width) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        while (!rest.isEmpty()) {
            int points = rest.codePointCount(0, rest.length());
            int end = rest.length();
            while (points > 1 && measure(rest.substring(0, end), size) > width) {
                points = Math.max(1, (int) (points * width / measure(rest.substring(0, end), size)));
                end = rest.offsetByCodePoints(0, points);
            }
            int space = rest.lastIndexOf(' ', end);
            end = end < rest.length() && space > end / 2 ? space : end;
            lines.add(rest.substring(0, end));
            rest = rest.substring(end).stripLeading();
        }
        return lines;
    }

    @Override
    public void dispose() {
        batch.dispose();
        atlas.dispose();
    }

    /** ASCII is set letter by letter, so that changing numbers fill no texture. Other scripts need shaping as a whole. */
    private static int step(String text) {
        return text.chars().allMatch(letter -> letter < 0x80) ? 1 : text.length();
    }

    private void corner(int index, float x, float y) {
        quad[5 * index] = x * scale;
        quad[5 * index + 1] = y * scale;
        quad[5 * index + 2] = batch.getPackedColor();
        quad[5 * index + 3] = WHITE_UV;
        quad[5 * index + 4] = WHITE_UV;
    }

    private Stamp stamp(String text, float size) {
        Key key = new Key(text, Math.max(1, pixels(size)));
        Stamp stamp = stamps.get(key);
        if (stamp == null) {
            stamp = store(lettering.draw(text, key.sizePixels, ATLAS_PIXELS - 2 * WHITE_PIXELS));
            stamps.put(key, stamp);
        }
        return stamp;
    }

    private Stamp store(Lettering.Line line) {
        int width = line.image().getWidth();
        int height = line.image().getHeight();
        if (shelfX + width > ATLAS_PIXELS) {
            shelfX = WHITE_PIXELS;
            shelfY += shelfHeight;
            shelfHeight = 0;
        }
        if (shelfY + height > ATLAS_PIXELS) {
            batch.flush();
            stamps.clear();
            shelfY = 0;
        }
        Pixmap pixels = new Pixmap(width, height, Pixmap.Format.RGBA8888);
        pixels.setBlending(Pixmap.Blending.None);
        for (int i = 0; i < width * height; i++) {
            pixels.drawPixel(
                    i % width, i / width, Integer.rotateLeft(line.image().getRGB(i % width, i / width), 8));
        }
        atlas.draw(pixels, shelfX, shelfY);
        pixels.dispose();
        Stamp stamp = new Stamp(shelfX, shelfY, width, height, line.advance());
        shelfX += width;
        shelfHeight = Math.max(shelfHeight, height);
        return stamp;
    }
}
