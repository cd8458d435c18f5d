package dev.sidestep.web.demo.page;

import dev.sidestep.demo.show.Screen;
import dev.sidestep.demo.show.Show;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.webgl.WebGLRenderingContext;

/** The canvas: it keeps to the size of the tab, and starts afresh when the browser gives back graphics that it took away. */
final class Stage {
    /** A denser screen would cost more than it shows. */
    private static final double MAX_PIXEL_RATIO = 2;

    private final HTMLElement blindNotice = HTMLDocument.current().getElementById("blind");
    private final HTMLCanvasElement canvas;
    private final WebGLRenderingContext gl;
    private final double minFrameSeconds;
    private @Nullable WebGl graphics;
    private @Nullable Screen screen;
    private double undrawnSeconds;

    private Stage(HTMLCanvasElement canvas, WebGLRenderingContext gl, double framesASecond) {
        this.canvas = canvas;
        this.gl = gl;
        // Frames come a little early or late, and one that is just early must not be skipped.
        minFrameSeconds = 0.9 / framesASecond;
        canvas.addEventListener("webglcontextlost", event -> {
            // Without this, the browser never gives them back.
            event.preventDefault();
            screen = null;
            blindNotice.setHidden(false);
        });
        canvas.addEventListener("webglcontextrestored", event -> blindNotice.setHidden(true));
    }

    /** Empty if the browser has no WebGL. */
    static Optional<Stage> open(HTMLCanvasElement canvas, double framesASecond) {
        return Optional.ofNullable(contextOf(canvas)).map(gl -> new Stage(canvas, gl, framesASecond));
    }

    void draw(Show show, double seconds) {
        undrawnSeconds += seconds;
        if (undrawnSeconds < minFrameSeconds || gl.isContextLost()) {
            return;
        }
        if (screen == null || graphics == null) {
            graphics = new WebGl(gl);
            screen = new Screen(graphics);
        }
        fitTab();
        graphics.measure();
        screen.draw(show, (float) undrawnSeconds);
        undrawnSeconds = 0;
    }

    private void fitTab() {
        double ratio = Math.min(MAX_PIXEL_RATIO, Window.current().getDevicePixelRatio());
        int width = (int) Math.round(canvas.getClientWidth() * ratio);
        int height = (int) Math.round(canvas.getClientHeight() * ratio);
        if (width != canvas.getWidth() || height != canvas.getHeight()) {
            canvas.setWidth(width);
            canvas.setHeight(height);
        }
    }

    /** A software renderer refuses the first request, and cannot afford antialiasing. */
    @JSBody(params = "canvas", script = """
            return canvas.getContext('webgl', {alpha: false, failIfMajorPerformanceCaveat: true})
                || canvas.getContext('webgl', {alpha: false, antialias: false});""")
    private static native @Nullable WebGLRenderingContext contextOf(HTMLCanvasElement canvas);
}
