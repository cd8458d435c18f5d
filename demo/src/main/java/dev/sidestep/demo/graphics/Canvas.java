package dev.sidestep.demo.graphics;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Texture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws the flat things over the picture. Lengths are points, from the top left, and the window is at least 800 by 500
 * of them whatever its pixels. All is drawn from one texture, which starts afresh when it is full.
 */
public final class Canvas implements Disposable {
    public static final float SMALL = 11;
    public static final float NORMAL = 13;
    public static final float LARGE = 24;

    private static final float MIN_WIDTH = 800;
    private static final float MIN_HEIGHT = 500;
    private static final int ATLAS_PIXELS = 2048;
    private static final int WHITE_PIXELS = 4;
    private static final int[] QUAD = {0, 1, 2, 0, 2, 3};
    private static final List<Attribute> LAYOUT = List.of(new Attribute("a_places", 4), new Attribute("a_colour", 4));

    private record Key(String text, int sizePixels) {}

    private record Stamp(int x, int y, int width, int height, int advance) {}

    private final Graphics graphics;
    private final TriangleStream triangles;
    private final Texture atlas;
    private final Map<Key, Stamp> stamps = new HashMap<>();
    private final Matrix4 camera = new Matrix4();
    private final Color ink = new Color(Color.WHITE);
    private final float[] cornersX = new float[4];
    private final float[] cornersY = new float[4];
    private int shelfX = WHITE_PIXELS;
    private int shelfY;
    private int shelfHeight = WHITE_PIXELS;
    private float scale = 1;

    public Canvas(Graphics graphics) {
        this.graphics = graphics;
        triangles = new TriangleStream(graphics, Shaders.CANVAS, LAYOUT);
        atlas = graphics.newTexture(ATLAS_PIXELS);
        byte[] white = new byte[4 * WHITE_PIXELS * WHITE_PIXELS];
        Arrays.fill(white, (byte) 0xFF);
        atlas.write(0, 0, WHITE_PIXELS, WHITE_PIXELS, white);
    }

    public void begin() {
        int width = graphics.width();
        int height = graphics.height();
        float fit = Math.min(width / MIN_WIDTH, height / MIN_HEIGHT);
        // A larger window gives more room as well as larger text.
        scale = Math.min(fit, 0.35f + 0.65f * fit);
        graphics.viewport(0, 0, width, height);
        triangles.begin(Pass.OVERLAY, camera.setToOrtho(0, width, height, 0, 0, 1));
        atlas.bind();
    }

    public void end() {
        triangles.flush();
    }

    public float width() {
        return graphics.width() / scale;
    }

    public float height() {
        return graphics.height() / scale;
    }

    public int pixels(float points) {
        return Math.round(points * scale);
    }

    /** Sets the colour of all that follows. */
    public Canvas ink(Color colour, float alpha) {
        ink.set(colour.r, colour.g, colour.b, colour.a * MathUtils.clamp(alpha, 0, 1));
        return this;
    }

    public Canvas ink(Color colour) {
        return ink(colour, 1);
    }

    public void rectangle(float x, float y, float width, float height) {
        line(x, y + height / 2, x + width, y + height / 2, height);
    }

    public void line(float fromX, float fromY, float toX, float toY, float thickness) {
        float share = thickness / 2 / Math.max(1e-3f, Vector2.dst(fromX, fromY, toX, toY));
        float x = (fromY - toY) * share;
        float y = (toX - fromX) * share;
        corner(0, fromX + x, fromY + y);
        corner(1, fromX - x, fromY - y);
        corner(2, toX - x, toY - y);
        corner(3, toX + x, toY + y);
        fillCorners();
    }

    /** An arrowhead, with its heading in radians anticlockwise from straight up. */
    public void arrow(float x, float y, float heading, float size) {
        for (int i = 0; i < 4; i++) {
            float angle = heading + (i == 2 ? MathUtils.PI : i == 0 ? 0 : (2 - i) * 2.45f);
            float reach = i == 2 ? size * 0.35f : size;
            corner(i, x - reach * MathUtils.sin(angle), y - reach * MathUtils.cos(angle));
        }
        fillCorners();
    }

    /** Draws a line of text below and to the right of a point, and returns where it ends. */
    public float text(String text, float x, float y, float size) {
        return text(text, x, y, size, width() - x);
    }

    /** The same, cut off at a width. */
    public float text(String text, float x, float y, float size, float maxWidth) {
        int pen = pixels(x);
        int limit = pixels(x + maxWidth);
        int step = step(text);
        for (int i = 0; i < text.length() && pen < limit; i += step) {
            Stamp stamp = stamp(text.substring(i, i + step), size);
            int width = Math.min(stamp.width, limit - pen + 2);
            for (int corner : QUAD) {
                int across = corner < 2 ? 0 : width;
                int down = corner == 0 || corner == 3 ? 0 : stamp.height;
                vertex(pen - 1 + across, pixels(y) + down, stamp.x + across, stamp.y + down);
            }
            pen += stamp.advance;
        }
        return Math.min(pen, limit) / scale;
    }

    public void textCentred(String text, float x, float y, float size) {
        text(text, x - measure(text, size) / 2, y, size);
    }

    public void textEndingAt(String text, float x, float y, float size) {
        text(text, x - measure(text, size), y, size);
    }

    public float measure(String text, float size) {
        int width = 0;
        int step = step(text);
        for (int i = 0; i < text.length(); i += step) {
            width += stamp(text.substring(i, i + step), size).advance;
        }
        return width / scale;
    }

    /** Breaks text into lines no wider than {@code width}, between words where it can. */
    public List<String> wrap(String text, float size, float width) {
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
        triangles.dispose();
        atlas.dispose();
    }

    /** ASCII is set letter by letter, so that changing numbers fill no texture. Other scripts need shaping as a whole. */
    private static int step(String text) {
        return text.chars().allMatch(letter -> letter < 0x80) ? 1 : text.length();
    }

    private void corner(int index, float x, float y) {
        cornersX[index] = x * scale;
        cornersY[index] = y * scale;
    }

    private void fillCorners() {
        for (int corner : QUAD) {
            vertex(cornersX[corner], cornersY[corner], WHITE_PIXELS / 2, WHITE_PIXELS / 2);
        }
    }

    private void vertex(float x, float y, int atlasX, int atlasY) {
        triangles.add(x, y, (float) atlasX / ATLAS_PIXELS, (float) atlasY / ATLAS_PIXELS);
        triangles.add(ink.r, ink.g, ink.b, ink.a);
    }

    private Stamp stamp(String text, float size) {
        Key key = new Key(text, Math.max(1, pixels(size)));
        Stamp stamp = stamps.get(key);
        if (stamp == null) {
            stamp = store(graphics.lettering().draw(text, key.sizePixels, ATLAS_PIXELS - 2 * WHITE_PIXELS));
            stamps.put(key, stamp);
        }
        return stamp;
    }

    private Stamp store(Lettering.Line line) {
        int width = line.width();
        int height = line.height();
        if (shelfX + width > ATLAS_PIXELS) {
            shelfX = WHITE_PIXELS;
            shelfY += shelfHeight;
            shelfHeight = 0;
        }
        if (shelfY + height > ATLAS_PIXELS) {
            triangles.flush();
            stamps.clear();
            shelfY = 0;
        }
        atlas.write(shelfX, shelfY, width, height, line.rgba());
        Stamp stamp = new Stamp(shelfX, shelfY, width, height, line.advance());
        shelfX += width;
        shelfHeight = Math.max(shelfHeight, height);
        return stamp;
    }
}
