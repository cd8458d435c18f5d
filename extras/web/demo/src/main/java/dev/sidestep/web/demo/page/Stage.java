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

    /** A software renderer cannot afford more, nor antialiasing. */
    private static final double MAX_SOFTWARE_PIXELS = 640 * 400;

    private final HTMLElement blindNotice = HTMLDocument.current().getElementById("blind");
    private final HTMLCanvasElement canvas;
    private final WebGLRenderingContext gl;
    private final double minFrameSeconds;
    private final @Nullable SoftwareRelay relay;
    private @Nullable WebGl graphics;
    private @Nullable Screen screen;
    private double undrawnSeconds;

    private Stage(HTMLCanvasElement canvas, WebGLRenderingContext gl, boolean isSoftware, double framesASecond) {
        relay = isSoftware ? new SoftwareRelay(gl, canvas) : null;
        this.canvas = canvas;
        this.gl = gl;
        // Frames come a little early or late, and one that is just early must not be skipped.
        minFrameSeconds = 0.9 / framesASecond;
        gl.getCanvas().addEventListener("webglcontextlost", event -> {
            // Without this, the browser never gives them back.
            event.preventDefault();
            screen = null;
            if (relay != null) {
                relay.forget();
            }
            blindNotice.setHidden(false);
        });
        gl.getCanvas().addEventListener("webglcontextrestored", event -> blindNotice.setHidden(true));
    }

    /** Empty if the browser has no WebGL 2. */
    static Optional<Stage> open(HTMLCanvasElement canvas, double framesASecond) {
        boolean isSoftware = SoftwareRelay.isNeeded();
        return Optional.ofNullable(contextOf(canvas, isSoftware))
                .map(gl -> new Stage(canvas, gl, isSoftware, framesASecond));
    }

    void draw(Show show, double seconds) {
        undrawnSeconds += seconds;
        if (gl.isContextLost() || (relay != null && !relay.catchUp()) || undrawnSeconds < minFrameSeconds) {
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
        if (relay != null) {
            relay.afterFrame();
        }
    }

    private void fitTab() {
        double ratio = Math.min(MAX_PIXEL_RATIO, Window.current().getDevicePixelRatio());
        if (relay != null) {
            ratio = Math.min(
                    ratio, Math.sqrt(MAX_SOFTWARE_PIXELS / canvas.getClientWidth() / canvas.getClientHeight()));
        }
        int width = (int) Math.round(canvas.getClientWidth() * ratio);
        int height = (int) Math.round(canvas.getClientHeight() * ratio);
        HTMLCanvasElement drawn = gl.getCanvas();
        if (width != drawn.getWidth() || height != drawn.getHeight()) {
            drawn.setWidth(width);
            drawn.setHeight(height);
        }
    }

    @JSBody(
            params = {"canvas", "isSoftware"},
            script = """
            var drawn = isSoftware ? document.createElement('canvas') : canvas;
            return drawn.getContext('webgl2', {alpha: false, antialias: !isSoftware, preserveDrawingBuffer: isSoftware});""")
    private static native @Nullable WebGLRenderingContext contextOf(HTMLCanvasElement canvas, boolean isSoftware);
}
