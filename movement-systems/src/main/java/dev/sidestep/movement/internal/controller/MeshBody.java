package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Ints;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.collision.MeshSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.Triangle;
import org.jspecify.annotations.Nullable;

/** A body on its way through a level of meshes, in units, and the simplest moves that it can make. */
final class MeshBody {
    /** A body that advances further than this has left the surfaces that it touched before. */
    static final double SAME_PLACE = 0.25;

    /** A shorter advance is rounded to 0, so that a body in a corner does not creep. */
    private static final double LEAST_ADVANCE = 16.0 / Fixed.ONE;

    /** Short of what fixed point holds, by more than a body's size. */
    private static final int EDGE_OF_WORLD = 32_000 * Fixed.ONE;

    private static final int MAX_SWEEPS = 5;
    private static final double CLOSE_DROP = 1;

    final Vector feet = new Vector();
    final CylinderSweep hit;
    double height;
    double radius;

    /** The normal of what it stands on, and the entity if that is one. */
    final Vector ground = new Vector();

    long groundEntity;

    private final MeshSpace space;
    private final double minWalkNormalZ;
    private final ContactPlanes planes = new ContactPlanes();
    private final Vector wish = new Vector();
    private final Vector move = new Vector();
    private final Vector start = new Vector();
    private Cylinder shape = new Cylinder();

    MeshBody(MeshSpace space, double minWalkNormalZ) {
        this.space = space;
        this.minWalkNormalZ = minWalkNormalZ;
        hit = space.triangles.hit;
    }

    void load(Cylinder body) {
        shape = body;
        feet.setFixed(body.x, body.y, body.z);
        height = Fixed.toUnits(body.height);
        radius = Fixed.toUnits(body.radius);
        ground.set(0, 0, 1);
    }

    void store() {
        shape.x = Ints.clamp(Vector.toFixed(feet.x), -EDGE_OF_WORLD, EDGE_OF_WORLD);
        shape.y = Ints.clamp(Vector.toFixed(feet.y), -EDGE_OF_WORLD, EDGE_OF_WORLD);
        shape.z = Math.min(Vector.toFixed(feet.z), EDGE_OF_WORLD);
    }

    /** Sweeps a body like this one from elsewhere, and moves nothing. */
    boolean probe(Vector from, double probeHeight, Vector by) {
        return space.sweep(shape, from, probeHeight, by, ground);
    }

    /** A quick look before a {@link #probe}: whether it would start in a triangle. */
    boolean isBlocked(Vector from, double probeHeight) {
        return space.triangles.isInside(from, radius, probeHeight, hit.face);
    }

    /** Goes as much of a move as is free, and returns that share. Below 1 there is a {@link #hit}. */
    double advance(Vector by) {
        double share = 1;
        if (probe(feet, height, by)) {
            share = hit.fraction * by.length() < LEAST_ADVANCE ? 0 : hit.fraction;
        }
        feet.add(by, share);
        return share;
    }

    boolean hitWalkable() {
        return hit.normal.z >= minWalkNormalZ;
    }

    /** Unlike {@link #hitWalkable}, also true for the edge of a walkable face, where the contact itself may be steep. */
    boolean hitGround() {
        return hit.isGround(minWalkNormalZ);
    }

    /** The face that was hit, if it is walkable. */
    @Nullable
    Triangle walkableFace() {
        return hit.isOnWalkableFace(minWalkNormalZ) ? hit.face : null;
    }

    void standOnHit() {
        Triangle face = hitWalkable() ? null : walkableFace();
        ground.set(face == null ? hit.normal : face.normal);
        groundEntity = hit.entity;
    }

    /** Stands it on the surfaces that it touches, if they hold it up. */
    boolean standOn(ContactPlanes touched) {
        boolean isSupported = touched.supports(minWalkNormalZ, ground);
        groundEntity = isSupported ? hit.entity : groundEntity;
        return isSupported;
    }

    /** Moves along whatever it meets. */
    void glide(double dx, double dy, double dz) {
        planes.clear();
        move.set(wish.set(dx, dy, dz));
        for (int sweeps = 0; sweeps < MAX_SWEEPS && move.length() > 0; sweeps++) {
            double share = advance(move);
            if (share == 1) {
                return;
            }
            planes.add(hit.normal);
            planes.project(move.set(wish.scale(1 - share)));
        }
    }

    /** How far the ground's plane rises over a horizontal move. */
    double riseOver(Vector across) {
        return -(across.x * ground.x + across.y * ground.y) / ground.z;
    }

    /** Gathers the triangles along the move that is expected in this tick. */
    void prepare(Vector across, double rise) {
        space.triangles.coverMove(feet, radius, height, across.x, across.y, rise);
        hit.isSunk = false;
    }

    /** Leaves the triangles that it is in: by a little after rounding, or by a lot if a game has put it there. */
    void leaveOverlaps() {
        for (int tries = 0; tries < MAX_SWEEPS; tries++) {
            double distance = space.triangles.wayOut(feet, radius, height);
            if (distance == 0) {
                return;
            }
            glide(hit.normal.x * distance, hit.normal.y * distance, hit.normal.z * distance);
        }
    }

    /** Makes up the last little way, down or up, so that it rests at exactly the floor's height. */
    private void restOnHit(double rise) {
        standOnHit();
        if (rise < LEAST_ADVANCE) {
            feet.z += rise;
        } else {
            advance(move.set(0, 0, Math.min(rise, 2 * CylinderSweep.MARGIN)));
        }
    }

    /**
     * Lowers it onto the ground, sliding down any wall that leans into its way. Returns false, with nothing moved, if there is no
     * ground within {@code distance}, or the walls would push it sideways by more than {@code maxAside}.
     */
    boolean descend(double distance, double maxAside) {
        // The ground is nearly always close, and a short sweep has fewer triangles to try.
        if (probe(feet, height, move.set(0, 0, -CLOSE_DROP)) && hitGround()) {
            restOnHit(hit.fraction * move.z);
            return true;
        }
        start.set(feet);
        planes.clear();
        move.set(0, 0, -distance);
        for (int sweeps = 0; sweeps < MAX_SWEEPS; sweeps++) {
            double share = advance(move);
            double aside = wish.set(feet).add(start, -1).horizontalLength();
            if (share == 1) {
                break;
            }
            if (hitGround()) {
                restOnHit(share == 0 ? hit.fraction * move.z : 0);
                return true;
            }
            if (share * move.length() > SAME_PLACE) {
                planes.clear();
            }
            planes.add(hit.normal);
            if (standOn(planes)) {
                return true;
            }
            planes.project(move.set(0, 0, -1));
            move.scale(Math.min(
                    (distance + feet.z - start.z) / -move.z, Math.max(0, maxAside - aside) / move.horizontalLength()));
            if (!(move.length() > LEAST_ADVANCE)) {
                break;
            }
        }
        feet.set(start);
        return false;
    }
}
