package dev.sidestep.demo.graphics;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.utils.Disposable;
import java.util.List;

/** A surface to draw on, with what OpenGL 2.0 and WebGL have in common. Lengths are pixels. */
public interface Graphics {
    /** Of the surface. It is 0 while a window is minimised. */
    int width();

    int height();

    /** Sends all that follows to a rectangle, given from the bottom left. */
    void viewport(int left, int bottom, int width, int height);

    /** Clears the colour and the depth of the whole surface. */
    void clear(Color colour);

    void clearDepth();

    /** Says how all that follows meets what is already drawn. */
    void use(Pass pass);

    /**
     * Compiles GLSL 1.00, which may use derivatives and names no precision.
     *
     * @throws dev.sidestep.demo.run.RunFailure with the driver's words, if it refuses
     */
    Program newProgram(String vertexSource, String fragmentSource, List<Attribute> layout);

    /** An empty buffer, for the programs with the same layout. */
    Vertices newVertices(List<Attribute> layout);

    /** A square that is sampled without filtering. */
    Texture newTexture(int size);

    Lettering lettering();

    /** One input of a vertex shader. A vertex is the floats of a layout's attributes, in their order. */
    record Attribute(String name, int floats) {
        public static int floatsOf(List<Attribute> layout) {
            return layout.stream().mapToInt(Attribute::floats).sum();
        }
    }

    /** A pair of shaders. It must be bound before its uniforms are set, and ignores those that it does not use. */
    interface Program extends Disposable {
        void bind();

        void set(String uniform, float value);

        /** Sets a {@code vec3}, or an array of them. */
        void setVectors(String uniform, float... xyz);

        void setMatrix(String uniform, float[] columns);
    }

    /** Triangles on the graphics card. */
    interface Vertices extends Disposable {
        /** Replaces them with the first {@code floatCount} of these. */
        void upload(float[] floats, int floatCount);

        /** Draws the first so many, with the bound program. */
        void draw(int vertexCount);
    }

    /** Pixels on the graphics card. */
    interface Texture extends Disposable {
        void bind();

        /** Replaces a rectangle, with four bytes a pixel and no premultiplied alpha. */
        void write(int x, int y, int width, int height, byte[] rgba);
    }
}
