package dev.sidestep.movement.internal.collision;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.Triangle;
import java.util.Objects;

/** Makes the triangles of moving parts answer the queries of a {@link SectorSpace}, as walls with ledges, floors and ceilings. */
public final class PartSweeps {
    /** More than a body falls or rises in a tick. */
    private static final double RANGE = Limits.MAX_UNITS_PER_TICK + 1;

    private final TriangleSpace triangles;
    private final double minWalkNormalZ;
    private final Vector feet = new Vector();
    private final Vector move = new Vector();
    private boolean isAnyNear;

    public PartSweeps(TriangleSpace triangles, double minWalkNormalZ) {
        this.triangles = triangles;
        this.minWalkNormalZ = minWalkNormalZ;
    }

    void gatherNearby(Cylinder body, int reach) {
        isAnyNear = triangles.gatherNearby(body, Fixed.toUnits(reach), RANGE, RANGE);
    }

    /** Fills in the hit, and returns true, if a horizontal move meets a triangle before a fraction. */
    boolean sweep(Cylinder body, int dx, int dy, int before, Hit hit) {
        CylinderSweep found = triangles.hit;
        if (!isAnyNear || !sweep(body, move.setFixed(dx, dy, 0)) || found.fraction * Direction.ONE >= before) {
            return false;
        }
        Triangle face = Objects.requireNonNull(found.face);
        hit.ledge = face.bounds.maxZ;
        if (found.isOnWalkableFace(minWalkNormalZ)) {
            // A slope is climbed as a step that is just high enough for the rest of the move.
            double radius = Fixed.toUnits(body.radius) + TriangleSpace.SKIN;
            hit.ledge = Math.min(
                    hit.ledge,
                    Vector.toFixed(
                            face.restingHeight(feet.x + move.x, feet.y + move.y, radius) + CylinderSweep.MARGIN));
        }
        move.set(found.normal.x, found.normal.y, 0).normalise().scale(Direction.ONE);
        hit.set((int) (Math.max(0, found.fraction) * Direction.ONE), (int) move.x, (int) move.y, 0, found.entity);
        return true;
    }

    /** Fills in the hit, and returns true, if a part is in the body's side. */
    boolean overlap(Cylinder body, Hit hit) {
        if (!isAnyNear) {
            return false;
        }
        double depth = wayOut(body);
        Vector normal = triangles.hit.normal;
        if (depth == 0 || Math.abs(normal.z) >= normal.horizontalLength()) {
            return false;
        }
        move.set(normal.x, normal.y, 0).normalise().scale(Direction.ONE);
        hit.set(0, (int) move.x, (int) move.y, 0, Simulation.NO_ENTITY);
        hit.depth = Vector.toFixed(depth);
        return true;
    }

    private double wayOut(Cylinder body) {
        return triangles.wayOut(
                feet.setFixed(body.x, body.y, body.z), Fixed.toUnits(body.radius), Fixed.toUnits(body.height));
    }

    /** Raises an opening's floor and lowers its ceiling to the parts under and over the body. */
    void narrow(Cylinder body, Opening opening) {
        if (isAnyNear && sweep(body, move.set(0, 0, -RANGE))) {
            long ground = triangles.hit.entity;
            boolean isInside = triangles.hit.startsInside;
            int floor = Vector.toFixed(feet.z + (isInside ? wayUp(body, opening) : -reach()));
            // A part that is flush with the floor is stood on, so that it takes the body along when it starts.
            if (floor >= opening.floor) {
                opening.floor = floor;
                // A part that is pressed into the body's side must not drag it away.
                opening.ground = isInside && floor == body.z ? opening.ground : ground;
            }
        }
        if (isAnyNear && sweep(body, move.set(0, 0, RANGE))) {
            opening.ceiling =
                    Math.min(opening.ceiling, Vector.toFixed(Fixed.toUnits(body.top()) + Math.max(0, reach())));
        }
    }

    /** A body that a part has risen into gets back on top of it as soon as there is headroom. */
    private double wayUp(Cylinder body, Opening opening) {
        double distance = wayOut(body);
        return Math.max(0, Math.min(distance * triangles.hit.normal.z, Fixed.toUnits(opening.ceiling - body.top())));
    }

    private double reach() {
        return Math.max(-2 * CylinderSweep.MARGIN, triangles.hit.fraction * RANGE);
    }

    private boolean sweep(Cylinder body, Vector by) {
        return triangles.sweep(
                feet.setFixed(body.x, body.y, body.z), Fixed.toUnits(body.radius), Fixed.toUnits(body.height), by);
    }
}
