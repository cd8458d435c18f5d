package dev.sidestep.movement.internal.collision;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.mesh.NearTriangles;
import dev.sidestep.movement.internal.mesh.Triangle;
import dev.sidestep.movement.internal.spatial.Barrier;
import org.jspecify.annotations.Nullable;

/** The triangles of a level and of its moving parts, as one simulation's bodies meet them. */
public final class TriangleSpace {
    /** A body's side keeps as far from a triangle as from any other wall. */
    public static final double SKIN = Fixed.toUnits(Barrier.SKIN);

    /** How far a body may stray from its expected move before the triangles must be gathered again, in units. */
    private static final double SLACK = 2;

    /** What the last query found. */
    public final CylinderSweep hit = new CylinderSweep();

    /** A moving part that sweeps pass through, or none. */
    public long ignoredPart;

    /** The triangles that have been gathered. */
    public final NearTriangles near = new NearTriangles();

    private final LevelGeometry geometry;
    private final LivePart[] parts;
    private final Box box = new Box();

    public TriangleSpace(LevelGeometry geometry, LivePart[] parts) {
        this.geometry = geometry;
        this.parts = parts;
    }

    /**
     * Drops the gathered triangles, gathers those around a body, and returns whether there are any. The distances, in units, are a
     * guess at how far it will go: a query that goes further gathers more.
     */
    public boolean gatherNearby(Cylinder body, double across, double below, double above) {
        double height = Fixed.toUnits(body.height);
        double reach = Fixed.toUnits(body.radius) + across + 1;
        box.clear();
        box.addAround(
                Fixed.toUnits(body.x),
                Fixed.toUnits(body.y),
                Fixed.toUnits(body.z) + (height + above - below) / 2,
                reach,
                reach,
                (height + above + below) / 2 + 1);
        near.clear();
        near.cover(box, geometry, parts);
        return near.size() > 0;
    }

    /** Adds to the gathered triangles those along an expected move, in units, so that its sweeps seldom need to gather more. */
    public void coverMove(Vector feet, double radius, double height, double dx, double dy, double dz) {
        box.clear();
        box.addAround(
                feet.x + dx / 2,
                feet.y + dy / 2,
                feet.z + (height + dz) / 2,
                radius + Math.abs(dx) / 2 + SLACK,
                radius + Math.abs(dy) / 2 + SLACK,
                (height + Math.abs(dz)) / 2 + SLACK);
        near.cover(box, geometry, parts);
    }

    /** Returns whether the move hits a triangle. */
    public boolean sweep(Vector feet, double radius, double height, Vector move) {
        begin(feet, radius, height, move);
        hit.against(near, ignoredPart);
        return hit.hasHit();
    }

    /** The same against one moving part alone. */
    public boolean sweepAgainst(long part, Vector feet, double radius, double height, Vector move) {
        begin(feet, radius, height, move);
        for (int i = 0; i < near.size(); i++) {
            if (near.get(i).entity == part) {
                hit.against(near.get(i));
            }
        }
        return hit.hasHit();
    }

    /** Whether a cylinder is in any triangle. It tries the likeliest first. */
    public boolean isInside(Vector feet, double radius, double height, @Nullable Triangle likeliest) {
        if (likeliest != null && hit.isInside(feet, radius + SKIN, height, likeliest)) {
            return true;
        }
        coverCylinder(feet, radius, height);
        for (int i = 0; i < near.size(); i++) {
            Triangle triangle = near.get(i);
            if (box.meets(triangle.bounds)
                    && triangle.isNear(feet.x, feet.y, radius + SKIN)
                    && hit.isInside(feet, radius + SKIN, height, triangle)) {
                return true;
            }
        }
        return false;
    }

    /** How far a cylinder must go along the hit's normal to leave the triangle that it is deepest in, or 0. */
    public double wayOut(Vector feet, double radius, double height) {
        coverCylinder(feet, radius, height);
        return hit.wayOut(feet, radius + SKIN, height, near);
    }

    private void coverCylinder(Vector feet, double radius, double height) {
        box.clear();
        box.addAround(feet.x, feet.y, feet.z + height / 2, radius + SKIN, radius + SKIN, height / 2);
        near.cover(box, geometry, parts);
    }

    /** Starts a sweep and gathers the triangles along it. The caller then tests them through {@link #hit}. */
    public void begin(Vector feet, double radius, double height, Vector move) {
        hit.begin(feet, radius + SKIN, height, move);
        near.cover(hit.bounds, geometry, parts);
    }
}
