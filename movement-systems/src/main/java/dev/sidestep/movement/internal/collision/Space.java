package dev.sidestep.movement.internal.collision;

import static dev.sidestep.ecs.Simulation.NO_ENTITY;
import static dev.sidestep.movement.internal.spatial.Barrier.SKIN;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.spatial.Barrier;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;

/** The world as one simulation's bodies meet it. This class has the other bodies, and each subclass adds a kind of level. */
public abstract class Space {
    /** Nearer than this, a body stands on a ledge or is inside a wall. Sweeps always leave more. */
    static final int TOUCH_DISTANCE = SKIN / 4;

    /** Bodies may sink this far into each other's heads: a client knows the others' heights only to 1/8 unit. */
    private static final int HEIGHT_TOLERANCE = Fixed.ONE / 8;

    final BodyGrid bodies;
    final CandidateList nearBodies = new CandidateList();
    final Direction away = new Direction();

    Space(BodyGrid bodies) {
        this.bodies = bodies;
    }

    /** The broad phase. Until the next call, queries see only what lies within {@code reach} of the body. */
    public abstract void gatherNearby(Cylinder body, int reach);

    /** Finds the first thing that a horizontal move would run into. Whatever the body moves away from never stops it. */
    public abstract boolean sweep(Cylinder body, int dx, int dy, Hit hit);

    final void gatherBodies(Cylinder body, long range) {
        nearBodies.clear();
        if (body.collidesWithBodies) {
            bodies.gather(body.x - range, body.y - range, body.x + range, body.y + range, body.entity, nearBodies);
        }
    }

    /** Finds what the body's side is deepest inside. */
    public boolean overlap(Cylinder body, Hit hit) {
        hit.depth = 0;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (overlapsInHeight(body, other) && touches(body, other)) {
                int dx = body.x - bodies.x(other);
                int dy = body.y - bodies.y(other);
                away.of(dx == 0 && dy == 0 ? Long.compare(body.entity, bodies.entity(other)) : dx, dy);
                keepDeepest(body.radius + bodies.radius(other), bodies.entity(other), hit);
            }
        }
        return hit.depth > 0;
    }

    /**
     * Counts the other bodies that this one is inside. The hit's normal is where they push it together, each by its depth, or
     * zero if they cancel out.
     */
    public final int pressure(Cylinder body, Hit hit) {
        int count = 0;
        long sumX = 0;
        long sumY = 0;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (overlapsInHeight(body, other) && touches(body, other)) {
                count++;
                away.of(body.x - bodies.x(other), body.y - bodies.y(other));
                long depth = away.length == 0 ? 0 : body.radius + bodies.radius(other) + SKIN - away.length;
                sumX += Direction.scale(depth, away.x);
                sumY += Direction.scale(depth, away.y);
            }
        }
        away.of(sumX, sumY);
        hit.set(0, away.length == 0 ? 0 : away.x, away.y, 0, NO_ENTITY);
        return count;
    }

    /**
     * Finds the nearest other body within 45 degrees of a direction and at most {@code gap} away, and copies it into {@code body}.
     * Returns whether there is one.
     */
    public final boolean nextInRow(Cylinder body, int directionX, int directionY, int gap) {
        away.x = directionX;
        away.y = directionY;
        int next = -1;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            long dx = (long) bodies.x(other) - body.x;
            long dy = (long) bodies.y(other) - body.y;
            long ahead = away.along(dx, dy);
            if (ahead > Math.abs(away.across(dx, dy))
                    && overlapsInHeight(body, other)
                    && Barrier.isWithin((long) body.radius + bodies.radius(other) + gap, dx, dy)
                    && (ahead < nearest || (ahead == nearest && bodies.entity(other) < bodies.entity(next)))) {
                next = other;
                nearest = ahead;
            }
        }
        if (next >= 0) {
            bodies.read(next, body);
        }
        return next >= 0;
    }

    final void keepDeepest(int contact, long entity, Hit hit) {
        int depth = (int) (contact + SKIN - away.length);
        if (depth > hit.depth || (depth == hit.depth && entity < hit.entity)) {
            hit.set(0, away.x, away.y, 0, entity);
            hit.depth = depth;
        }
    }

    final boolean overlapsInHeight(Cylinder body, int other) {
        return bodies.top(other) > (long) body.z + HEIGHT_TOLERANCE
                && body.top() > (long) bodies.z(other) + HEIGHT_TOLERANCE;
    }

    final boolean touches(Cylinder body, int other) {
        long contact = (long) body.radius + bodies.radius(other) + TOUCH_DISTANCE;
        return Barrier.isWithin(contact, (long) body.x - bodies.x(other), (long) body.y - bodies.y(other));
    }
}
