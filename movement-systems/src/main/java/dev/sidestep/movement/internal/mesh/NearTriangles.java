package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Triangles;
import dev.sidestep.movement.internal.geometry.Vector;
import java.util.Arrays;

/**
 * The broad phase: the triangles of the level and of its moving parts that lie in a box or along a line. They are always in
 * the same order, so that ties fall the same way whatever was gathered.
 */
public final class NearTriangles {
    private final BoxTree.Search search = new BoxTree.Search();

    private final Box covered = new Box();
    private final Box local = new Box();
    private final Segment segment = new Segment();
    private final Vector localFrom = new Vector();
    private final Vector localTo = new Vector();
    private Triangle[] triangles = new Triangle[0];
    private int size;

    public NearTriangles() {
        grow();
    }

    public int size() {
        return size;
    }

    public Triangle get(int index) {
        return triangles[index];
    }

    public void clear() {
        size = 0;
        covered.clear();
    }

    /** Makes sure that it holds every triangle that meets a box. Parts may not have moved since {@link #clear}. */
    public void cover(Box box, LevelGeometry geometry, LivePart[] parts) {
        if (covered.contains(box)) {
            return;
        }
        covered.add(box);
        size = 0;
        geometry.fixed.tree.gather(covered, search);
        addFixed(geometry.fixed);
        for (LivePart part : parts) {
            if (part.entity != Simulation.NO_ENTITY && part.bounds.meets(covered)) {
                local.clear();
                part.pose.cover(covered, true, local, localFrom);
                part.triangles.tree.gather(local, search);
                addMoved(part);
            }
        }
    }

    /** Replaces what it holds by the level's triangles within some distance of a line, and perhaps others. */
    public void gatherAlong(Vector from, Vector to, double distance, LevelGeometry geometry) {
        clear();
        segment.set(from, to, distance);
        geometry.fixed.tree.gather(segment.bounds, segment, search);
        addFixed(geometry.fixed);
    }

    /** The same for a part's. */
    public void gatherAlong(Vector from, Vector to, double distance, LivePart part) {
        clear();
        segment.set(part.pose.undo(localFrom.set(from)), part.pose.undo(localTo.set(to)), distance);
        part.triangles.tree.gather(segment.bounds, segment, search);
        addMoved(part);
    }

    private void addFixed(TriangleIndex index) {
        for (int i = 0; i < search.itemCount; i++) {
            Triangle triangle = next();
            TriangleIndex.bound(index.corners, search.items[i], triangle.bounds);
            read(index, search.items[i], triangle);
            keep(triangle, Simulation.NO_ENTITY);
        }
    }

    private void addMoved(LivePart part) {
        for (int i = 0; i < search.itemCount && size < Limits.MAX_NEAR_TRIANGLES; i++) {
            Triangle triangle = next();
            read(part.triangles, search.items[i], triangle);
            triangle.bounds.clear();
            move(triangle.a, part, triangle.bounds);
            move(triangle.b, part, triangle.bounds);
            move(triangle.c, part, triangle.bounds);
            keep(triangle, part.entity);
        }
    }

    private static void move(Vector corner, LivePart part, Box bounds) {
        part.pose.apply(corner);
        bounds.add(Vector.toFixed(corner.x), Vector.toFixed(corner.y), Vector.toFixed(corner.z));
    }

    private static void read(TriangleIndex index, int number, Triangle triangle) {
        int[] corners = index.corners;
        int at = number * Triangles.STRIDE;
        triangle.a.setFixed(corners[at], corners[at + 1], corners[at + 2]);
        triangle.b.setFixed(corners[at + 3], corners[at + 4], corners[at + 5]);
        triangle.c.setFixed(corners[at + 6], corners[at + 7], corners[at + 8]);
    }

    private Triangle next() {
        if (size == triangles.length) {
            grow();
        }
        return triangles[size];
    }

    private void keep(Triangle triangle, long entity) {
        triangle.entity = entity;
        triangle.findNormal();
        size++;
    }

    private void grow() {
        int length = triangles.length;
        triangles = Arrays.copyOf(triangles, Math.max(64, 2 * length));
        for (int i = length; i < triangles.length; i++) {
            triangles[i] = new Triangle();
        }
    }
}
