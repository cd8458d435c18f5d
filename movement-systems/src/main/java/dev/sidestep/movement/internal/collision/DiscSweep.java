package dev.sidestep.movement.internal.collision;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;
import static dev.sidestep.movement.internal.spatial.Barrier.SKIN;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.spatial.Barrier;

/** Sweeps a disc along a straight line against faces and circles, and keeps the earliest hit. */
public final class DiscSweep {
    /** Corners have half the skin of faces, so a body that slides along one wall does not catch on the next wall's end. */
    static final int CORNER_SKIN = SKIN / 2;

    /** A shorter advance, in fixed-point steps, is rounded to 0, so that a body in a corner does not creep. */
    private static final int LEAST_ADVANCE = 16;

    private final Direction heading = new Direction();
    private final Direction normal = new Direction();
    private Hit hit = new Hit();
    private int x;
    private int y;
    private int radius;
    private int dx;
    private int dy;
    private boolean headingKnown;
    private long hardestApproach;

    public void begin(Cylinder body, int dx, int dy, Hit hit) {
        this.x = body.x;
        this.y = body.y;
        this.radius = body.radius;
        this.dx = dx;
        this.dy = dy;
        this.hit = hit;
        headingKnown = false;
        hit.fraction = Direction.ONE;
    }

    public boolean hasHit() {
        return hit.fraction < Direction.ONE;
    }

    public void against(Barrier barrier) {
        int cornerRadius = barrier.radius() + CORNER_SKIN;
        if (!barrier.isThing()) {
            againstFace(barrier);
            againstCircle(barrier.endX(), barrier.endY(), cornerRadius, NO_ENTITY, barrier.bottom());
        }
        againstCircle(barrier.startX(), barrier.startY(), cornerRadius, NO_ENTITY, barrier.bottom());
    }

    void againstCircle(int centreX, int centreY, int circleRadius, long entity, int ledge) {
        long toX = (long) centreX - x;
        long toY = (long) centreY - y;
        long contact = (long) radius + circleRadius;
        // One branch for the three ways to be ruled out: too far on either axis, or not ahead.
        long spareX = contact + Math.abs(dx) - Math.abs(toX);
        long spareY = contact + Math.abs(dy) - Math.abs(toY);
        if ((-spareX & -spareY & -(toX * dx + toY * dy)) >= 0) {
            return;
        }
        if (!headingKnown) {
            heading.of(dx, dy);
            headingKnown = true;
        }
        long ahead = heading.along(toX, toY);
        long aside = heading.across(toX, toY);
        if (ahead <= 0 || Math.abs(aside) >= contact) {
            return;
        }
        int fraction =
                zeroIfTiny(Direction.fraction(ahead - Fixed.sqrt(contact * contact - aside * aside), heading.length));
        if (fraction <= hit.fraction && fraction < Direction.ONE) {
            normal.of(Direction.scale(dx, fraction) - toX, Direction.scale(dy, fraction) - toY);
            offer(fraction, normal.x, normal.y, entity, ledge);
        }
    }

    private void againstFace(Barrier line) {
        long side = line.side(x, y);
        int sign = (int) (side >> (Long.SIZE - 1)) | 1;
        int normalX = sign * line.normalX();
        int normalY = sign * line.normalY();
        long approach = -((long) normalX * dx + (long) normalY * dy);
        long distance = (sign * side) >> Direction.BITS;
        long closing = (approach + Direction.ONE - 1) >> Direction.BITS;
        long clearance = distance - radius - SKIN;
        if ((-approach & (clearance - closing)) >= 0) {
            return;
        }
        // The face is met once the disc is both near enough and between the line's ends.
        int fraction = Direction.fraction(clearance, closing);
        long travel = ((long) dy * line.normalX() - (long) dx * line.normalY()) / Direction.ONE;
        long toEntry = travel >= 0 ? -line.pastStart(x, y) : line.pastEnd(x, y);
        long toExit = travel >= 0 ? -line.pastEnd(x, y) : line.pastStart(x, y);
        fraction = Math.max(fraction, Direction.fraction(toEntry, Math.abs(travel)));
        if (Direction.scale(Math.abs(travel), fraction) <= toExit && Direction.scale(closing, fraction) <= distance) {
            offer(zeroIfTiny(fraction), normalX, normalY, NO_ENTITY, line.bottom());
        }
    }

    private int zeroIfTiny(int fraction) {
        long advance = Direction.scale(Math.max(Math.abs(dx), Math.abs(dy)), fraction);
        return advance < LEAST_ADVANCE && fraction < Direction.ONE ? 0 : fraction;
    }

    /** Of surfaces met at once the most head-on counts, then the lowest id, so the order of offers does not matter. */
    private void offer(int fraction, int normalX, int normalY, long entity, int ledge) {
        long approach = -((long) normalX * dx + (long) normalY * dy);
        boolean first = fraction != hit.fraction
                ? fraction < hit.fraction
                : hasHit() && (approach != hardestApproach ? approach > hardestApproach : entity < hit.entity);
        if (first) {
            hit.set(fraction, normalX, normalY, 0, entity);
            hit.ledge = ledge;
            hardestApproach = approach;
        }
    }
}
