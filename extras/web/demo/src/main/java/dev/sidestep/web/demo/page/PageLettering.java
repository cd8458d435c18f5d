package dev.sidestep.web.demo.page;

import dev.sidestep.demo.graphics.Lettering;
import dev.sidestep.movement.level.Line;
import org.teavm.jso.JSBody;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.typedarrays.Int8Array;

/** Lettering with the browser's shaping and fonts, on a canvas that is not shown. */
final class PageLettering implements Lettering {
    private final CanvasRenderingContext2D pen = newPen();

    @Override
    public Line draw(String text, int sizePixels, int maxWidth) {
        StringBuilder drawable = new StringBuilder();
        text.codePoints().forEach(point -> drawable.appendCodePoint(Lettering.steers(point) ? FALLBACK : point));
        String shown = drawable.toString();
        String font = sizePixels + "px 'DejaVu Sans', Verdana, sans-serif";
        pen.setFont(font);
        int advance = Math.min(maxWidth, (int) Math.round(pen.measureText(shown).getWidth()));
        int width = advance + MARGIN_PIXELS;
        int height = Math.round(sizePixels * LINE_HEIGHT);
        // A new size clears the canvas, and its font too.
        pen.getCanvas().setWidth(width);
        pen.getCanvas().setHeight(height);
        pen.setFont(font);
        int baseline = Math.round(sizePixels * BASELINE);
        pen.setFillStyle("#000a");
        pen.fillText(shown, 2, baseline + 1);
        pen.setFillStyle("#fff");
        pen.fillText(shown, 1, baseline);
        byte[] rgba =
                new Int8Array(pen.getImageData(0, 0, width, height).getData().getBuffer()).copyToJavaArray();
        return new Line(width, height, rgba, advance);
    }

    @JSBody(script = "return document.createElement('canvas').getContext('2d', {willReadFrequently: true});")
    private static native CanvasRenderingContext2D newPen();
}
