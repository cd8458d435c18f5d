package dev.sidestep.demo.graphics;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.FloatArray;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Program;
import dev.sidestep.demo.graphics.Graphics.Vertices;
import java.util.List;

/** Collects triangles that are new in each frame, and draws them together. */
public final class TriangleStream implements Disposable {
    private final FloatArray floats = new FloatArray();
    private final Graphics graphics;
    private final Program program;
    private final Vertices vertices;
    private final int floatsPerVertex;

    /** The vertex shader has the uniform {@code u_camera}. */
    public TriangleStream(Graphics graphics, Shaders shaders, List<Attribute> layout) {
        this.graphics = graphics;
        program = shaders.compile(graphics, layout);
        vertices = graphics.newVertices(layout);
        floatsPerVertex = Attribute.floatsOf(layout);
    }

    /** Nothing else may draw from here to the last {@link #flush}. */
    public void begin(Pass pass, Matrix4 camera) {
        graphics.use(pass);
        program.bind();
        program.setMatrix("u_camera", camera.val);
    }

    /** Adds an attribute of a vertex. */
    public void add(float x, float y, float z) {
        floats.add(x, y, z);
    }

    public void add(float x, float y, float z, float w) {
        floats.add(x, y, z, w);
    }

    public void flush() {
        if (floats.notEmpty()) {
            vertices.upload(floats.items, floats.size);
            vertices.draw(floats.size / floatsPerVertex);
            floats.clear();
        }
    }

    @Override
    public void dispose() {
        program.dispose();
        vertices.dispose();
    }
}
