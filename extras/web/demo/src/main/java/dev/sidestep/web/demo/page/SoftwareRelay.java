package dev.sidestep.web.demo.page;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.webgl.WebGLRenderingContext;

/**
 * Shows the frames of a software renderer once they are finished. A browser would stop the page until then, and its
 * packets with it, so they are drawn on a canvas outside the page and copied.
 */
final class SoftwareRelay {
    private final WebGLRenderingContext gl;
    private final HTMLCanvasElement shown;
    private @Nullable JSObject fence;

    SoftwareRelay(WebGLRenderingContext gl, HTMLCanvasElement shown) {
        this.gl = gl;
        this.shown = shown;
    }

    /** Antialiasing must be chosen before a context can be asked, so this asks one of its own. */
    @JSBody(script = """
            var gl = document.createElement('canvas').getContext('webgl2', {failIfMajorPerformanceCaveat: true});
            if (!gl) {
                return true;
            }
            var info = gl.getExtension('WEBGL_debug_renderer_info');
            var name = gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
            return /SwiftShader|llvmpipe|Basic Render|Software/i.test(name);""")
    static native boolean isNeeded();

    void afterFrame() {
        fence = newFence(gl);
    }

    /** Shows the last frame if it is finished by now, and returns whether the next may be drawn. */
    boolean catchUp() {
        if (fence != null && showIfPassed(gl, fence, shown)) {
            fence = null;
        }
        return fence == null;
    }

    /** The frame was lost with its context. */
    void forget() {
        fence = null;
    }

    @JSBody(
            params = "gl",
            script = "var fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0); gl.flush(); return fence;")
    private static native @Nullable JSObject newFence(WebGLRenderingContext gl);

    @JSBody(
            params = {"gl", "fence", "shown"},
            script = """
            if (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED) {
                return false;
            }
            gl.deleteSync(fence);
            shown.width = gl.canvas.width;
            shown.height = gl.canvas.height;
            shown.getContext('2d', {alpha: false, willReadFrequently: true}).drawImage(gl.canvas, 0, 0);
            return true;""")
    private static native boolean showIfPassed(WebGLRenderingContext gl, JSObject fence, HTMLCanvasElement shown);
}
