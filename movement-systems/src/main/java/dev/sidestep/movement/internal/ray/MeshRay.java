package dev.sidestep.movement.internal.ray;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.mesh.NearTriangles;
import dev.sidestep.movement.internal.mesh.Triangle;

/** Casts a {@link Ray} against triangles. */
final class MeshRay {
    /** As a share of a triangle: enough that no ray slips between two that share an edge. */
    private static final double EDGE_OVERLAP = 1e-9;

    /** A ray that starts this near a surface starts on it. */
    private static final double ON_SURFACE = 2.0 / Fixed.ONE;

    private final Ray ray;
    private final NearTriangles near = new NearTriangles();
    private final CylinderSweep sweep = new CylinderSweep();
    private final Vector from = new Vector();
    private final Vector to = new Vector();
    private final Vector move = new Vector();
    private final Vector point = new Vector();
    private double radius;

    MeshRay(Ray ray) {
        this.ray = ray;
    }

    void against(LevelGeometry geometry) {
        near.gatherAlong(from, to, aim(), geometry);
        againstNear();
    }

    void against(LivePart part) {
        near.gatherAlong(from, to, aim(), part);
        againstNear();
    }

    /** Returns how far from its line the ray can touch anything. */
    private double aim() {
        from.setFixed(ray.x(0), ray.y(0), ray.z(0));
        move.setFixed(ray.dx, ray.dy, ray.dz);
        to.set(from).add(move, (double) ray.hit().fraction / Direction.ONE);
        radius = Fixed.toUnits(ray.radius);
        return radius + 1;
    }

    private void againstNear() {
        if (radius == 0) {
            for (int i = 0; i < near.size(); i++) {
                castThin(near.get(i));
            }
            return;
        }
        sweep.begin(point.set(from.x, from.y, from.z - radius), radius + TriangleSpace.SKIN, 2 * radius, move);
        sweep.against(near, Simulation.NO_ENTITY);
        if (sweep.hasHit()) {
            offer(sweep.fraction, sweep.normal, 1, sweep.entity);
        }
    }

    private void castThin(Triangle triangle) {
        double height = point.set(from).add(triangle.a, -1).dot(triangle.normal);
        double rate = move.dot(triangle.normal);
        // From a surface itself only a floor can be hit, by a ray that heads down into it.
        boolean approaches = Math.abs(height) <= ON_SURFACE ? rate < 0 && triangle.normal.z > 0 : height * rate < 0;
        if (!approaches || Math.abs(height) >= Math.abs(rate)) {
            return;
        }
        double fraction = -height / rate;
        point.set(from).add(move, fraction);
        double atA = point.areaWith(triangle.b, triangle.c, triangle.normal);
        double atB = point.areaWith(triangle.c, triangle.a, triangle.normal);
        double atC = point.areaWith(triangle.a, triangle.b, triangle.normal);
        double whole = atA + atB + atC;
        if (Math.min(atA / whole, Math.min(atB / whole, atC / whole)) >= -EDGE_OVERLAP) {
            offer(fraction, triangle.normal, rate < 0 ? 1 : -1, triangle.entity);
        }
    }

    private void offer(double fraction, Vector normal, int sign, long entity) {
        double scale = (double) sign * Direction.ONE;
        ray.offer(
                (int) (Math.max(0, fraction) * Direction.ONE),
                (int) Math.rint(normal.x * scale),
                (int) Math.rint(normal.y * scale),
                (int) Math.rint(normal.z * scale),
                entity);
    }
}
