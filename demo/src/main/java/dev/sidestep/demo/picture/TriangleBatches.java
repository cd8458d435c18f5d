package dev.sidestep.demo.picture;

import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntMap;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Vertices;
import dev.sidestep.demo.world.Bounds;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.level.Mesh;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The drawn triangles of some meshes on the graphics card, in batches by place, so that those out of view can be skipped. A
 * vertex is only a position: the shader works out which way a face looks.
 */
final class TriangleBatches implements Disposable {
    static final List<Attribute> LAYOUT = List.of(new Attribute("a_position", 3));

    private static final int TRIANGLES_PER_BATCH = 2048;
    private static final int FLOATS_PER_VERTEX = 3;

    private record Batch(Vertices vertices, int vertexCount, BoundingBox box) {}

    private final List<Batch> batches = new ArrayList<>();

    TriangleBatches(Graphics graphics, List<Mesh> meshes) {
        List<Mesh> drawn = meshes.stream().filter(Mesh::isDrawn).toList();
        Bounds bounds = Bounds.of(drawn);
        int across = 1
                + (int) Math.sqrt(
                        (double) drawn.stream().mapToInt(Mesh::triangleCount).sum() / TRIANGLES_PER_BATCH);
        IntMap<FloatArray> squares = new IntMap<>();
        for (Mesh mesh : drawn) {
            for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
                int square = across * slice(mesh.y(triangle, 0), bounds.minY(), bounds.maxY(), across)
                        + slice(mesh.x(triangle, 0), bounds.minX(), bounds.maxX(), across);
                if (!squares.containsKey(square)) {
                    squares.put(square, new FloatArray());
                }
                for (int corner = 0; corner < 3; corner++) {
                    squares.get(square)
                            .add(
                                    units(mesh.x(triangle, corner)),
                                    units(mesh.y(triangle, corner)),
                                    units(mesh.z(triangle, corner)));
                }
            }
        }
        squares.values().forEach(vertices -> batches.add(upload(graphics, vertices)));
    }

    /** Draws those that may be in view, from near to far, so that hidden pixels are not shaded. */
    void draw(Camera camera) {
        Vector3 eye = camera.position;
        batches.sort(
                Comparator.comparingDouble(batch -> eye.dst2(batch.box.getCenterX(), batch.box.getCenterY(), eye.z)));
        for (Batch batch : batches) {
            if (camera.maySee(batch.box)) {
                batch.vertices.draw(batch.vertexCount);
            }
        }
    }

    void drawAll() {
        batches.forEach(batch -> batch.vertices.draw(batch.vertexCount));
    }

    @Override
    public void dispose() {
        batches.forEach(batch -> batch.vertices.dispose());
    }

    private static Batch upload(Graphics graphics, FloatArray floats) {
        Vertices vertices = graphics.newVertices(LAYOUT);
        vertices.upload(floats.items, floats.size);
        BoundingBox box = new BoundingBox().inf();
        for (int i = 0; i < floats.size; i += FLOATS_PER_VERTEX) {
            box.ext(floats.get(i), floats.get(i + 1), floats.get(i + 2));
        }
        return new Batch(vertices, floats.size / FLOATS_PER_VERTEX, box);
    }

    private static int slice(int place, int min, int max, int slices) {
        return (int) (((long) place - min) * slices / ((long) max - min + 1));
    }

    private static float units(int fixed) {
        return (float) Fixed.toUnits(fixed);
    }
}
