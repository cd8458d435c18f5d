package dev.sidestep.movement;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.space.Cylinder;
import dev.sidestep.movement.internal.space.Direction;
import dev.sidestep.movement.internal.space.Gap;
import dev.sidestep.movement.internal.space.Hit;
import dev.sidestep.movement.internal.space.Space;

/**
 * Moves one body across the plan for one tick: up steps, and along whatever else it meets. It is swept, so no speed
 * carries it through anything, and it only ever takes speed away.
 */
final class Slider {
    static final int MAX_SPEED = Limits.MAX_UNITS_A_TICK * Fixed.ONE;

    /** The most steps and surfaces met in one tick. What is left of the move after that is dropped. */
    private static final int MAX_SWEEPS = 32;

    private final Space space;
    private final Space.CrossingListener crossings;
    private final Hit hit = new Hit();
    private final Gap gap = new Gap();
    private final Velocity rest = new Velocity();

    Slider(Space space, Space.CrossingListener crossings) {
        this.space = space;
        this.crossings = crossings;
    }

    /** Changes the place and the velocity of a body that is in focus, and returns how many surfaces turned it. */
    int slide(Cylinder body, Velocity velocity, int stepHeight) {
        int startZ = body.z;
        int wishX = velocity.x;
        int wishY = velocity.y;
        int lastNormalX = 0;
        int lastNormalY = 0;
        int contacts = 0;
        rest.set(wishX, wishY);
        for (int sweeps = 0; sweeps < MAX_SWEEPS && contacts < Limits.MAX_CONTACTS && !rest.isZero(); sweeps++) {
            if (!space.sweep(body, rest.x, rest.y, hit)) {
                advance(body, rest.x, rest.y);
                break;
            }
            advance(body, (int) Direction.scale(rest.x, hit.fraction), (int) Direction.scale(rest.y, hit.fraction));
            if (climb(body, startZ, stepHeight)) {
                continue;
            }
            boolean facesLast = (long) hit.normalX * lastNormalX + (long) hit.normalY * lastNormalY < 0;
            boolean wedged = facesLast && hit.fraction == 0;
            lastNormalX = hit.normalX;
            lastNormalY = hit.normalY;
            contacts++;
            rest.clip(hit.normalX, hit.normalY);
            velocity.clip(hit.normalX, hit.normalY);
            // Turning back against the wish is what makes a body shake in a corner.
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
        rest.set(rest.x - dx, rest.y - dy);
    }

    /** Lifts the body to the top of what it hit, if that is one step above what it stands on and there is headroom. */
    private boolean climb(Cylinder body, int startZ, int stepHeight) {
        if (hit.ledge <= body.z || (long) hit.ledge - body.z > stepHeight) {
            return false;
        }
        gap.floor = startZ;
        gap.ceiling = Integer.MAX_VALUE;
        space.sweepVertically(body, gap);
        if ((long) hit.ledge - Math.max(startZ, gap.floor) > stepHeight
                || (long) hit.ledge + body.height > gap.ceiling) {
            return false;
        }
        body.z = hit.ledge;
        return true;
    }
}
