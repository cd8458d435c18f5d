package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Pass;
import dev.sidestep.demo.graphics.Shaders;
import dev.sidestep.demo.graphics.TriangleStream;
import java.util.List;
import java.util.stream.Stream;

/** Draws what moves: lit boxes, and soft glows, beams and shadows. */
final class Solids implements Disposable {
    private static final List<Attribute> LAYOUT = List.of(new Attribute("a_position", 3), new Attribute("a_colour", 4));
    private static final int DISC_SIDES = 14;

    /** A glow nearer to the eye than this is dimmed, so as not to blind the player. */
    private static final float DAZZLE_UNITS = 96;

    private static final Vector3 SUN = new Vector3(0.45f, 0.3f, 0.84f);

    /** The corners of each face of a box, anticlockwise from outside. A corner's bits are x, y and z. */
    private static final int[][] FACES = {
        {1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}
    };

    private static final int[] QUAD = {0, 1, 2, 0, 2, 3};

    /** Takes boxes from a model's own axes into the world: x is forward, y left and z up. */
    final Matrix4 pose = new Matrix4();

    private final TriangleStream triangles;
    private final Vector3[] corners = Stream.generate(Vector3::new).limit(8).toArray(Vector3[]::new);
    private final Vector3 across = new Vector3();
    private final Vector3 upward = new Vector3();
    private final Vector3 point = new Vector3();
    private final Camera camera;

    Solids(Graphics graphics, Camera camera) {
        this.camera = camera;
        triangles = new TriangleStream(graphics, Shaders.SOLIDS, LAYOUT);
    }

    void begin(Pass pass) {
        triangles.begin(pass, camera.combined);
    }

    void end() {
        triangles.flush();
    }

    /** A box about a centre, in the axes of the {@link #pose}. */
    void box(float x, float y, float z, float length, float width, float height, Color colour, float alpha) {
        for (int i = 0; i < corners.length; i++) {
            corners[i]
                    .set(
                            x + length * ((i & 1) - 0.5f),
                            y + width * ((i >> 1 & 1) - 0.5f),
                            z + height * ((i >> 2) - 0.5f))
                    .mul(pose);
        }
        for (int[] face : FACES) {
            across.set(corners[face[1]]).sub(corners[face[0]]);
            upward.set(corners[face[3]]).sub(corners[face[0]]);
            float light = 0.72f + 0.28f * across.crs(upward).nor().dot(SUN);
            for (int corner : QUAD) {
                vertex(corners[face[corner]], colour, light, alpha);
            }
        }
    }

    /** A spot that faces the camera and fades to its rim. */
    void glow(Vector3 centre, float radius, Color colour, float alpha) {
        across.set(camera.direction).crs(camera.up).nor();
        upward.set(across).crs(camera.direction);
        disc(centre, radius, colour, alpha * Math.min(1, centre.dst2(camera.position) / (DAZZLE_UNITS * DAZZLE_UNITS)));
    }

    /** A spot that lies flat. */
    void pool(Vector3 centre, float radius, Color colour, float alpha) {
        pool(centre, Vector3.Z, radius, colour, alpha);
    }

    /** A spot that lies on ground with this unit normal. */
    void pool(Vector3 centre, Vector3 normal, float radius, Color colour, float alpha) {
        across.set(Vector3.Y).crs(normal).nor();
        upward.set(normal).crs(across);
        disc(centre, radius, colour, alpha);
    }

    /** A ribbon that faces the camera and fades to its edges. */
    void beam(Vector3 from, Vector3 to, float radius, Color colour, float alpha) {
        across.set(to).sub(from).crs(point.set(camera.position).sub(from)).setLength(radius);
        for (int hand = -1; hand <= 1; hand += 2) {
            for (int corner : QUAD) {
                point.set(corner == 0 || corner == 3 ? from : to).mulAdd(across, corner < 2 ? 0 : hand);
                vertex(point, colour, 1, corner < 2 ? alpha : 0);
            }
        }
    }

    @Override
    public void dispose() {
        triangles.dispose();
    }

    private void disc(Vector3 centre, float radius, Color colour, float alpha) {
        for (int i = 0; i < DISC_SIDES; i++) {
            vertex(centre, colour, 1, alpha);
            for (int rim = i; rim <= i + 1; rim++) {
                float angle = MathUtils.PI2 * rim / DISC_SIDES;
                point.set(centre)
                        .mulAdd(across, radius * MathUtils.cos(angle))
                        .mulAdd(upward, radius * MathUtils.sin(angle));
                vertex(point, colour, 1, 0);
            }
        }
    }

    private void vertex(Vector3 at, Color colour, float light, float alpha) {
        triangles.add(at.x, at.y, at.z);
        triangles.add(colour.r * light, colour.g * light, colour.b * light, alpha);
    }
}
