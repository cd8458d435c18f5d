package dev.sidestep.movement.internal.collision;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.spatial.BodyGrid;

/** A level of meshes, its moving parts and the bodies in it. A body is swept in any direction. */
public final class MeshSpace extends Space {
    public final TriangleSpace triangles;

    private final Vector feet = new Vector();
    private final Vector move = new Vector();
    private final Vector up = new Vector().set(0, 0, 1);

    public MeshSpace(TriangleSpace triangles, BodyGrid bodies) {
        super(bodies);
        this.triangles = triangles;
    }

    @Override
    public void gatherNearby(Cylinder body, int reach) {
        // Triangles are gathered as the sweeps need them.
        triangles.near.clear();
        gatherBodies(body, (long) body.radius + reach + Fixed.ONE);
    }

    @Override
    public boolean sweep(Cylinder body, int dx, int dy, Hit hit) {
        return sweep(
                body, feet.setFixed(body.x, body.y, body.z), Fixed.toUnits(body.height), move.setFixed(dx, dy, 0), up);
    }

    /** The moving part that a standing body's feet touch, or none. The triangles there must have been gathered. */
    public long partUnder(Vector feet, double radius, double height) {
        long tried = Simulation.NO_ENTITY;
        // The parts' triangles come last, and part by part.
        for (int i = triangles.near.size() - 1; i >= 0 && triangles.near.get(i).entity != Simulation.NO_ENTITY; i--) {
            long part = triangles.near.get(i).entity;
            if (part != tried
                    && triangles.sweepAgainst(part, feet, radius, height, move.set(0, 0, -CylinderSweep.MARGIN))
                    && !triangles.hit.startsInside
                    && triangles.hit.isOnWalkableFace(1 - CylinderSweep.MARGIN)) {
                return part;
            }
            tried = part;
        }
        return Simulation.NO_ENTITY;
    }

    /**
     * Sweeps a body from any place and with any height, in units. The hit is that of the {@link #triangles}.
     *
     * @param ground the unit normal of what it last stood on
     */
    public boolean sweep(Cylinder body, Vector from, double height, Vector by, Vector ground) {
        triangles.begin(from, Fixed.toUnits(body.radius), height, by);
        triangles.hit.expectGround(ground);
        triangles.hit.against(triangles.near, triangles.ignoredPart);
        for (int i = 0; body.collidesWithBodies && i < nearBodies.size(); i++) {
            triangles.hit.against(bodies, nearBodies.get(i));
        }
        return triangles.hit.hasHit();
    }
}
