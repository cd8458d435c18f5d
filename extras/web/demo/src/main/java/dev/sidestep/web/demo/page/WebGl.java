package dev.sidestep.web.demo.page;

import static org.teavm.jso.webgl.WebGLRenderingContext.ARRAY_BUFFER;
import static org.teavm.jso.webgl.WebGLRenderingContext.BLEND;
import static org.teavm.jso.webgl.WebGLRenderingContext.COLOR_BUFFER_BIT;
import static org.teavm.jso.webgl.WebGLRenderingContext.CULL_FACE;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_BUFFER_BIT;
import static org.teavm.jso.webgl.WebGLRenderingContext.DEPTH_TEST;
import static org.teavm.jso.webgl.WebGLRenderingContext.DYNAMIC_DRAW;
import static org.teavm.jso.webgl.WebGLRenderingContext.FLOAT;
import static org.teavm.jso.webgl.WebGLRenderingContext.FRAGMENT_SHADER;
import static org.teavm.jso.webgl.WebGLRenderingContext.LINK_STATUS;
import static org.teavm.jso.webgl.WebGLRenderingContext.NEAREST;
import static org.teavm.jso.webgl.WebGLRenderingContext.ONE;
import static org.teavm.jso.webgl.WebGLRenderingContext.ONE_MINUS_SRC_ALPHA;
import static org.teavm.jso.webgl.WebGLRenderingContext.RGBA;
import static org.teavm.jso.webgl.WebGLRenderingContext.SRC_ALPHA;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_2D;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_MAG_FILTER;
import static org.teavm.jso.webgl.WebGLRenderingContext.TEXTURE_MIN_FILTER;
import static org.teavm.jso.webgl.WebGLRenderingContext.TRIANGLES;
import static org.teavm.jso.webgl.WebGLRenderingContext.UNSIGNED_BYTE;
import static org.teavm.jso.webgl.WebGLRenderingContext.VERTEX_SHADER;

import com.badlogic.gdx.graphics.Color;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Lettering;
import dev.sidestep.demo.graphics.Pass;
import dev.sidestep.demo.run.RunFailure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.ArrayBufferView;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.typedarrays.Uint8Array;
import org.teavm.jso.webgl.WebGLBuffer;
import org.teavm.jso.webgl.WebGLProgram;
import org.teavm.jso.webgl.WebGLRenderingContext;
import org.teavm.jso.webgl.WebGLShader;
import org.teavm.jso.webgl.WebGLTexture;
import org.teavm.jso.webgl.WebGLUniformLocation;

/** The graphics of a canvas, until its context is lost. */
final class WebGl implements Graphics {
    /** WebGL 2 has derivatives only in GLSL 3.00, which has other words for the same things. */
    private static final String VERTEX_PREAMBLE = """
            #version 300 es
            #define attribute in
            #define varying out
            """;

    private static final String FRAGMENT_PREAMBLE = """
            #version 300 es
            #define varying in
            #define texture2D texture
            precision highp float;
            out vec4 fragmentColour;
            """;

    /** The browser reads a direct buffer in place. An array would cross to it one number at a time. */
    private static final FloatBuffer STAGING =
            ByteBuffer.allocateDirect(1 << 18).order(ByteOrder.nativeOrder()).asFloatBuffer();

    private final WebGLRenderingContext gl;
    private final Lettering lettering = new PageLettering();
    private int width;
    private int height;

    WebGl(WebGLRenderingContext gl) {
        this.gl = gl;
    }

    /** Takes the canvas's size for this frame. */
    void measure() {
        width = gl.getDrawingBufferWidth();
        height = gl.getDrawingBufferHeight();
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public void viewport(int left, int bottom, int width, int height) {
        gl.viewport(left, bottom, width, height);
    }

    @Override
    public void clear(Color colour) {
        gl.clearColor(colour.r, colour.g, colour.b, colour.a);
        gl.clear(COLOR_BUFFER_BIT);
        clearDepth();
    }

    @Override
    public void clearDepth() {
        gl.depthMask(true);
        gl.clear(DEPTH_BUFFER_BIT);
    }

    @Override
    public void use(Pass pass) {
        enable(DEPTH_TEST, pass.testsDepth());
        enable(CULL_FACE, pass == Pass.SOLID_FRONTS);
        enable(BLEND, !pass.isOpaque());
        gl.depthMask(pass.isOpaque());
        gl.blendFunc(SRC_ALPHA, pass == Pass.LIGHT ? ONE : ONE_MINUS_SRC_ALPHA);
    }

    @Override
    public Program newProgram(String vertexSource, String fragmentSource, List<Attribute> layout) {
        return new GlProgram(vertexSource, fragmentSource, layout);
    }

    @Override
    public Vertices newVertices(List<Attribute> layout) {
        return new GlVertices(layout);
    }

    @Override
    public Texture newTexture(int size) {
        return new GlTexture(size);
    }

    @Override
    public Lettering lettering() {
        return lettering;
    }

    private void enable(int feature, boolean isOn) {
        if (isOn) {
            gl.enable(feature);
        } else {
            gl.disable(feature);
        }
    }

    @JSBody(
            params = {"floats", "count"},
            script = "return floats.subarray(0, count);")
    private static native Float32Array first(Float32Array floats, int count);

    private final class GlProgram implements Program {
        private final WebGLProgram program = gl.createProgram();
        private final Map<String, Optional<WebGLUniformLocation>> uniforms = new HashMap<>();

        GlProgram(String vertexSource, String fragmentSource, List<Attribute> layout) {
            String log = attach(VERTEX_SHADER, VERTEX_PREAMBLE + vertexSource)
                    + attach(
                            FRAGMENT_SHADER,
                            FRAGMENT_PREAMBLE + fragmentSource.replace("gl_FragColor", "fragmentColour"));
            for (int i = 0; i < layout.size(); i++) {
                gl.bindAttribLocation(program, i, layout.get(i).name());
            }
            gl.linkProgram(program);
            if (!gl.getProgramParameterb(program, LINK_STATUS) && !gl.isContextLost()) {
                throw new RunFailure("the browser refused a shader: " + log + gl.getProgramInfoLog(program));
            }
        }

        @Override
        public void bind() {
            gl.useProgram(program);
        }

        @Override
        public void set(String uniform, float value) {
            gl.uniform1f(find(uniform), value);
        }

        @Override
        public void setVectors(String uniform, float... xyz) {
            gl.uniform3fv(find(uniform), xyz);
        }

        @Override
        public void setMatrix(String uniform, float[] columns) {
            gl.uniformMatrix4fv(find(uniform), false, columns);
        }

        @Override
        public void dispose() {
            gl.deleteProgram(program);
        }

        /** Returns what the compiler had to say. */
        private String attach(int stage, String source) {
            WebGLShader shader = gl.createShader(stage);
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
            String log = gl.getShaderInfoLog(shader);
            gl.deleteShader(shader);
            return log;
        }

        private @Nullable WebGLUniformLocation find(String uniform) {
            return uniforms.computeIfAbsent(uniform, name -> Optional.ofNullable(gl.getUniformLocation(program, name)))
                    .orElse(null);
        }
    }

    private final class GlVertices implements Vertices {
        private final WebGLBuffer buffer = gl.createBuffer();
        private final List<Attribute> layout;
        private final int strideBytes;

        GlVertices(List<Attribute> layout) {
            this.layout = layout;
            strideBytes = Float.BYTES * Attribute.floatsOf(layout);
        }

        @Override
        public void upload(float[] floats, int floatCount) {
            gl.bindBuffer(ARRAY_BUFFER, buffer);
            gl.bufferData(ARRAY_BUFFER, Float.BYTES * floatCount, DYNAMIC_DRAW);
            for (int start = 0; start < floatCount; start += STAGING.capacity()) {
                int count = Math.min(STAGING.capacity(), floatCount - start);
                STAGING.clear().put(floats, start, count).clear();
                gl.bufferSubData(ARRAY_BUFFER, Float.BYTES * start, first(Float32Array.fromJavaBuffer(STAGING), count));
            }
        }

        @Override
        public void draw(int vertexCount) {
            gl.bindBuffer(ARRAY_BUFFER, buffer);
            int offsetBytes = 0;
            for (int i = 0; i < layout.size(); i++) {
                gl.enableVertexAttribArray(i);
                gl.vertexAttribPointer(i, layout.get(i).floats(), FLOAT, false, strideBytes, offsetBytes);
                offsetBytes += Float.BYTES * layout.get(i).floats();
            }
            gl.drawArrays(TRIANGLES, 0, vertexCount);
            for (int i = 0; i < layout.size(); i++) {
                gl.disableVertexAttribArray(i);
            }
        }

        @Override
        public void dispose() {
            gl.deleteBuffer(buffer);
        }
    }

    private final class GlTexture implements Texture {
        private final WebGLTexture texture = gl.createTexture();

        GlTexture(int size) {
            bind();
            // TeaVM cannot cast to this type, so a variable chooses the overload.
            ArrayBufferView blank = null;
            gl.texImage2D(TEXTURE_2D, 0, RGBA, size, size, 0, RGBA, UNSIGNED_BYTE, blank);
            gl.texParameteri(TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
            gl.texParameteri(TEXTURE_2D, TEXTURE_MAG_FILTER, NEAREST);
        }

        @Override
        public void bind() {
            gl.bindTexture(TEXTURE_2D, texture);
        }

        @Override
        public void write(int x, int y, int width, int height, byte[] rgba) {
            bind();
            Uint8Array bytes = new Uint8Array(Int8Array.copyFromJavaArray(rgba).getBuffer());
            gl.texSubImage2D(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, bytes);
        }

        @Override
        public void dispose() {
            gl.deleteTexture(texture);
        }
    }
}
