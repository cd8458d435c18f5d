package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.collision.Hit;
import dev.sidestep.movement.internal.collision.Space;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import java.util.function.LongPredicate;

/**
 * Pushes a body a little way out of whatever it is inside.
 *
 * <p>As a rule the push is straight away from the deepest overlap. That alone would string a heap out in one line, which
 * a wall at each end stops for good, and would never empty a shallow pit. So a body in a heap, in a long row or in a row
 * that is jammed is jostled instead: away from all its neighbours together, in a direction that varies with the body and
 * the tick.
 */
final class Separator {
    /** The furthest that a body is pushed in a tick. */
    static final int PUSH = 2 * Fixed.ONE;

    /** Up to this many bodies in a heap or a row separate quickly with straight pushes alone. */
    private static final int MAX_UNJOSTLED = 8;

    /** Now and then half the bodies of a jam keep one random direction for this long, which clears a blocked doorway. */
    private static final int SHAKE_TICKS = 32;

    /** A jam that was shaken all the time would never settle. */
    private static final int TICKS_BETWEEN_SHAKES = 256;

    /** Odd, and 2^64 over the golden ratio: multiplying by it spreads consecutive numbers evenly. */
    private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

    private final Space space;
    private final HorizontalSlider slider;
    private final LongPredicate isMovable;
    private final Hit hit = new Hit();
    private final Hit wall = new Hit();
    private final Hit pressure = new Hit();
    private final Velocity push = new Velocity();
    private final Cylinder member = new Cylinder();
    private int rowLength;

    /** @param isMovable whether the body with this id is ever pushed */
    Separator(Space space, HorizontalSlider slider, LongPredicate isMovable) {
        this.space = space;
        this.slider = slider;
        this.isMovable = isMovable;
    }

    /** Needs {@link Space#gatherNearby} with this body and reach first, and leaves that in force. */
    void separate(Cylinder body, int reach, int stepHeight, long tick) {
        if (!space.overlap(body, hit)) {
            return;
        }
        if (hit.entity == Simulation.NO_ENTITY) {
            // Bodies that are wedged together in a gap would wait for ever to be clear of the level first.
            if (pushStraight(body) == 0 && space.pressure(body, pressure) > 0) {
                jostle(body, stepHeight, tick);
            }
        } else if (space.pressure(body, pressure) >= MAX_UNJOSTLED) {
            jostle(body, stepHeight, tick);
        } else {
            separateFromRow(body, reach, stepHeight, tick);
        }
    }

    /** The row is the bodies that follow each other closely along the straight push, both ways. */
    private void separateFromRow(Cylinder body, int reach, int stepHeight, long tick) {
        rowLength = 1;
        boolean isBlockedAhead = followRow(body, hit.normalX, hit.normalY);
        boolean isBlockedBehind = followRow(body, -hit.normalX, -hit.normalY);
        boolean isJammed = isBlockedAhead && isBlockedBehind;
        space.gatherNearby(body, reach);
        int course = noise(body, tick / SHAKE_TICKS);
        if (isJammed && tick % TICKS_BETWEEN_SHAKES < SHAKE_TICKS && course % 2 == 0) {
            aimPush(PUSH, course);
            slideThroughBodies(body, stepHeight);
        } else if (isJammed || rowLength > MAX_UNJOSTLED) {
            jostle(body, stepHeight, tick);
        } else {
            pushStraight(body);
        }
    }

    /** Returns how far it got. */
    private int pushStraight(Cylinder body) {
        aimPush(Math.min(hit.depth, PUSH), hit.normalX, hit.normalY);
        return slideThroughBodies(body, 0);
    }

    /**
     * Goes from body to body in a direction, adding to {@link #rowLength}. Returns whether it came to one that is fixed, or
     * that the level would stop or turn.
     */
    private boolean followRow(Cylinder body, int directionX, int directionY) {
        member.set(body.entity, body.x, body.y, body.z, body.radius, body.height);
        aimPush(PUSH, directionX, directionY);
        for (; rowLength <= MAX_UNJOSTLED; rowLength++) {
            member.collidesWithBodies = true;
            space.gatherNearby(member, PUSH);
            member.collidesWithBodies = false;
            if (!isMovable.test(member.entity) || space.sweep(member, push.x, push.y, wall)) {
                return true;
            }
            if (!space.nextInRow(member, directionX, directionY, PUSH)) {
                break;
            }
        }
        return false;
    }

    /** A whole push even out of a slight overlap, which opens gaps for the bodies further in. It climbs steps. */
    private void jostle(Cylinder body, int stepHeight, long tick) {
        int angle = noise(body, tick);
        aimPush(PUSH, pressure.normalX, pressure.normalY);
        push.add(PUSH / 2, Angle.cos(angle), Angle.sin(angle));
        push.limit(PUSH);
        int startZ = body.z;
        int advance = slideThroughBodies(body, stepHeight);
        if (advance < PUSH / 16 && body.z == startZ) {
            // Bodies that are pressed into a corner would otherwise pile up there.
            aimPush(PUSH - advance, angle);
            slideThroughBodies(body, 0);
        }
    }

    /** Evenly spread bits that every peer and every replay agrees on. */
    private static int noise(Cylinder body, long time) {
        long mixed = (body.entity * GOLDEN + time) * GOLDEN;
        return (int) (((mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN) >>> Integer.SIZE);
    }

    private void aimPush(int distance, int angle) {
        push.set(Fixed.mul(distance, Angle.cos(angle)), Fixed.mul(distance, Angle.sin(angle)));
    }

    private void aimPush(int distance, int directionX, int directionY) {
        push.set((int) Direction.scale(distance, directionX), (int) Direction.scale(distance, directionY));
    }

    /** Returns how far it got. Other bodies must not hold it back: they are pushed aside in their turn. */
    private int slideThroughBodies(Cylinder body, int stepHeight) {
        int startX = body.x;
        int startY = body.y;
        boolean collidesWithBodies = body.collidesWithBodies;
        body.collidesWithBodies = false;
        slider.slide(body, push, stepHeight);
        body.collidesWithBodies = collidesWithBodies;
        return Fixed.length(body.x - startX, body.y - startY);
    }
}
