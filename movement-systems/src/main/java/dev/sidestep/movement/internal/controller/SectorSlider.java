package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.collision.CrossingListener;
import dev.sidestep.movement.internal.collision.Hit;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.collision.SectorSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;

/**
 * Moves one body horizontally for one tick: up steps, and along whatever else it meets. It is swept, so no speed
 * carries it through anything, and it only ever takes speed away.
 */
final class SectorSlider implements HorizontalSlider {

    /** The most steps and surfaces met in one tick. What is left of the move after that is dropped. */
    private static final int MAX_SWEEPS = 32;

    private final SectorSpace space;
    private final CrossingListener crossings;
    private final Hit hit = new Hit();
    private final Opening opening = new Opening();
    private final Velocity remaining = new Velocity();

    SectorSlider(SectorSpace space, CrossingListener crossings) {
        this.space = space;
        this.crossings = crossings;
    }

    @Override
    public int slide(Cylinder body, Velocity velocity, int stepHeight) {
        int startZ = body.z;
        int wishX = velocity.x;
        int wishY = velocity.y;
        int lastNormalX = 0;
        int lastNormalY = 0;
        int contacts = 0;
        remaining.set(wishX, wishY);
        for (int sweeps = 0; sweeps < MAX_SWEEPS && contacts < Limits.MAX_CONTACTS && !remaining.isZero(); sweeps++) {
            if (!space.sweep(body, remaining.x, remaining.y, hit)) {
                advance(body, remaining.x, remaining.y);
                break;
            }
            advance(body, (int) Direction.scale(remaining.x, hit.fraction), (int)
                    Direction.scale(remaining.y, hit.fraction));
            if (climb(body, startZ, stepHeight)) {
                continue;
            }
            boolean facesLast = (long) hit.normalX * lastNormalX + (long) hit.normalY * lastNormalY < 0;
            boolean wedged = facesLast && hit.fraction == 0;
            lastNormalX = hit.normalX;
            lastNormalY = hit.normalY;
            contacts++;
            remaining.clip(hit.normalX, hit.normalY);
            velocity.clip(hit.normalX, hit.normalY);
            // A body that turned back against its original velocity would jitter in a corner.
            if (wedged || velocity.dot(wishX, wishY) <= 0) {
                velocity.set(0, 0);
                break;
            }
        }
        return contacts;
    }

    private void advance(Cylinder body, int dx, int dy) {
        space.crossings(body.x, body.y, dx, dy, crossings);
        body.x = Fixed.saturate((long) body.x + dx);
        body.y = Fixed.saturate((long) body.y + dy);
        remaining.set(remaining.x - dx, remaining.y - dy);
    }

    /** Lifts the body to the top of what it hit, if that is one step above what it stands on and there is headroom. */
    private boolean climb(Cylinder body, int startZ, int stepHeight) {
        if (hit.ledge <= body.z || (long) hit.ledge - body.z > stepHeight) {
            return false;
        }
        opening.floor = startZ;
        opening.ceiling = Integer.MAX_VALUE;
        space.sweepVertically(body, opening);
        if ((long) hit.ledge - Math.max(startZ, opening.floor) > stepHeight
                || (long) hit.ledge + body.height > opening.ceiling) {
            return false;
        }
        body.z = hit.ledge;
        return true;
    }
}
