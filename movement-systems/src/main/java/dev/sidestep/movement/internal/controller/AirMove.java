package dev.sidestep.movement.internal.controller;

import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.geometry.Vector;

/** Flies a body through meshes, along walls, ceilings and slopes that are too steep to stand on, until it meets ground. */
final class AirMove {
    /** In units a tick, as it will be at the end of the tick. A surface can only reduce it. */
    final Vector velocity = new Vector();

    int contacts;

    private final MeshBody body;
    private final ContactPlanes planes = new ContactPlanes();
    private final Vector wish = new Vector();
    private final Vector move = new Vector();
    private final Vector outward = new Vector();

    AirMove(MeshBody body) {
        this.body = body;
    }

    /**
     * Returns the share of the tick that is left when the body meets ground, or -1 if it does not.
     *
     * @param rise how far it would go up
     */
    double fly(double rise) {
        double shareLeft = 1;
        contacts = 0;
        planes.clear();
        move.set(wish.set(velocity.x, velocity.y, rise));
        while (contacts < Limits.MAX_CONTACTS && move.length() > 0) {
            double share = body.advance(move);
            if (share == 1) {
                break;
            }
            shareLeft *= 1 - share;
            if (body.hitWalkable()) {
                body.standOnHit();
                return shareLeft;
            }
            if (share * move.length() > MeshBody.SAME_PLACE) {
                planes.clear();
                wish.set(move);
            }
            contacts++;
            planes.add(body.hit.normal);
            if (velocity.z <= 0 && body.standOn(planes)) {
                return shareLeft;
            }
            stopClimb(wish.scale(1 - share));
            deflect(move.set(wish));
            deflect(stopClimb(velocity));
        }
        return -1;
    }

    /** Clips a vector as if the steep slope that was hit were an upright wall, so that no run-up or steering takes a body up it. */
    private Vector stopClimb(Vector vector) {
        Vector normal = body.hit.normal;
        return normal.z > 0 ? vector.clip(outward.set(normal.x, normal.y, 0).normalise()) : vector;
    }

    /** Slides a vector along the touched surfaces. If that would send it higher, as a crease can, only its vertical part slides. */
    private void deflect(Vector vector) {
        double z = vector.z;
        if (planes.project(vector).z > Math.max(0, z) + CylinderSweep.PARALLEL) {
            planes.project(vector.set(0, 0, z));
        }
    }
}
