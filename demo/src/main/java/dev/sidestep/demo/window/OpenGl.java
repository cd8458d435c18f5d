package dev.sidestep.demo.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.BufferUtils;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Lettering;
import dev.sidestep.demo.graphics.Pass;
import dev.sidestep.demo.run.RunFailure;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The graphics of the open window. */
final class OpenGl implements Graphics {
    private final GL20 gl = Gdx.gl;
    private final Lettering lettering = new AwtLettering();
    private ByteBuffer staging = BufferUtils.newByteBuffer(0);

    @Override
    public int width() {
        return Gdx.graphics.getBackBufferWidth();
    }

    @Override
    public int height() {
        return Gdx.graphics.getBackBufferHeight();
    }

    @Override
    public void viewport(int left, int bottom, int width, int height) {
        gl.glViewport(left, bottom, width, height);
    }

    @Override
    public void clear(Color colour) {
        gl.glClearColor(colour.r, colour.g, colour.b, colour.a);
        gl.glClear(GL20.GL_COLOR_BUFFER_BIT);
        clearDepth();
    }

    @Override
    public void clearDepth() {
        gl.glDepthMask(true);
        gl.glClear(GL20.GL_DEPTH_BUFFER_BIT);
    }

    @Override
    public void use(Pass pass) {
        enable(GL20.GL_DEPTH_TEST, pass.testsDepth());
        enable(GL20.GL_CULL_FACE, pass == Pass.SOLID_FRONTS);
        enable(GL20.GL_BLEND, !pass.isOpaque());
        gl.glDepthMask(pass.isOpaque());
        gl.glBlendFunc(GL20.GL_SRC_ALPHA, pass == Pass.LIGHT ? GL20.GL_ONE : GL20.GL_ONE_MINUS_SRC_ALPHA);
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
            gl.glEnable(feature);
        } else {
            gl.glDisable(feature);
        }
    }

    /** The driver reads only memory outside the heap. */
    private ByteBuffer stage(int bytes) {
        if (staging.capacity() < bytes) {
            staging = BufferUtils.newByteBuffer(2 * bytes);
        }
        return staging.clear().limit(bytes);
    }

    private final class GlProgram implements Program {
        private final int program = gl.glCreateProgram();
        private final Map<String, Integer> uniforms = new HashMap<>();

        GlProgram(String vertexSource, String fragmentSource, List<Attribute> layout) {
            String log = attach(GL20.GL_VERTEX_SHADER, vertexSource) + attach(GL20.GL_FRAGMENT_SHADER, fragmentSource);
            for (int i = 0; i < layout.size(); i++) {
                gl.glBindAttribLocation(program, i, layout.get(i).name());
            }
            gl.glLinkProgram(program);
            IntBuffer isLinked = BufferUtils.newIntBuffer(1);
            gl.glGetProgramiv(program, GL20.GL_LINK_STATUS, isLinked);
            if (isLinked.get(0) == 0) {
                throw new RunFailure("the graphics driver refused a shader: " + log + gl.glGetProgramInfoLog(program));
            }
        }

        @Override
        public void bind() {
            gl.glUseProgram(program);
        }

        @Override
        public void set(String uniform, float value) {
            gl.glUniform1f(find(uniform), value);
        }

        @Override
        public void setVectors(String uniform, float... xyz) {
            gl.glUniform3fv(find(uniform), xyz.length / 3, xyz, 0);
        }

        @Override
        public void setMatrix(String uniform, float[] columns) {
            gl.glUniformMatrix4fv(find(uniform), 1, false, columns, 0);
        }

        @Override
        public void dispose() {
            gl.glDeleteProgram(program);
        }

        /** Returns what the compiler had to say. */
        private String attach(int stage, String source) {
            int shader = gl.glCreateShader(stage);
            gl.glShaderSource(shader, source);
            gl.glCompileShader(shader);
            gl.glAttachShader(program, shader);
            String log = gl.glGetShaderInfoLog(shader);
            gl.glDeleteShader(shader);
            return log;
        }

        private int find(String uniform) {
            return uniforms.computeIfAbsent(uniform, name -> gl.glGetUniformLocation(program, name));
        }
    }

    private final class GlVertices implements Vertices {
        private final int buffer = gl.glGenBuffer();
        private final List<Attribute> layout;
        private final int strideBytes;

        GlVertices(List<Attribute> layout) {
            this.layout = layout;
            strideBytes = Float.BYTES * Attribute.floatsOf(layout);
        }

        @Override
        public void upload(float[] floats, int floatCount) {
            ByteBuffer bytes = stage(Float.BYTES * floatCount);
            bytes.asFloatBuffer().put(floats, 0, floatCount);
            gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, buffer);
            gl.glBufferData(GL20.GL_ARRAY_BUFFER, bytes.limit(), bytes, GL20.GL_DYNAMIC_DRAW);
        }

        @Override
        public void draw(int vertexCount) {
            gl.glBindBuffer(GL20.GL_ARRAY_BUFFER, buffer);
            int offsetBytes = 0;
            for (int i = 0; i < layout.size(); i++) {
                gl.glEnableVertexAttribArray(i);
                gl.glVertexAttribPointer(i, layout.get(i).floats(), GL20.GL_FLOAT, false, strideBytes, offsetBytes);
                offsetBytes += Float.BYTES * layout.get(i).floats();
            }
            gl.glDrawArrays(GL20.GL_TRIANGLES, 0, vertexCount);
            for (int i = 0; i < layout.size(); i++) {
                gl.glDisableVertexAttribArray(i);
            }
        }

        @Override
        public void dispose() {
            gl.glDeleteBuffer(buffer);
        }
    }

    private final class GlTexture implements Texture {
        private final int texture = gl.glGenTexture();

        GlTexture(int size) {
            bind();
            gl.glTexImage2D(
                    GL20.GL_TEXTURE_2D, 0, GL20.GL_RGBA, size, size, 0, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, null);
            gl.glTexParameteri(GL20.GL_TEXTURE_2D, GL20.GL_TEXTURE_MIN_FILTER, GL20.GL_NEAREST);
            gl.glTexParameteri(GL20.GL_TEXTURE_2D, GL20.GL_TEXTURE_MAG_FILTER, GL20.GL_NEAREST);
        }

        @Override
        public void bind() {
            gl.glBindTexture(GL20.GL_TEXTURE_2D, texture);
        }

        @Override
        public void write(int x, int y, int width, int height, byte[] rgba) {
            bind();
            ByteBuffer bytes = stage(rgba.length).put(rgba).flip();
            gl.glTexSubImage2D(GL20.GL_TEXTURE_2D, 0, x, y, width, height, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, bytes);
        }

        @Override
        public void dispose() {
            gl.glDeleteTexture(texture);
        }
    }
}
