package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.LivePart;
import org.jspecify.annotations.Nullable;

/** What the moving parts do to a body in one tick: they carry it, push it, crush it, and hand on their velocity. */
public final class PartContact {
    private static final int MAX_PUSHES = 3;

    /** A body that a part is still this deep in, in units, has nowhere to go. */
    private static final double CRUSH_DEPTH = 1.0 / 256;

    /**
     * A part engulfs a body once it is this share of the way to the body's middle. Past the middle, the shortest way out is
     * into the part.
     */
    private static final double ENGULFING_SHARE = 0.75;

    private final LivePart[] parts;
    private final TriangleSpace triangles;
    private final Walker walker;
    private final WalkTuning tuning;
    private final Vector start = new Vector();
    private final Vector carried = new Vector();
    private final Vector move = new Vector();
    private final Box around = new Box();
    private double crushDepth;
    private @Nullable LivePart hidden;
    private long hiddenEntity;

    public PartContact(LivePart[] parts, TriangleSpace triangles, Walker walker, WalkTuning tuning) {
        this.parts = parts;
        this.triangles = triangles;
        this.walker = walker;
        this.tuning = tuning;
    }

    /** The part that an entity is, if it is one and is at the body. A game may have moved the body since it stood there. */
    public @Nullable LivePart partAt(long entity, Cylinder body) {
        for (int i = 0; entity != Simulation.NO_ENTITY && i < parts.length; i++) {
            if (parts[i].entity == entity) {
                return parts[i].bounds.meets(around(body)) ? parts[i] : null;
            }
        }
        return null;
    }

    /** Takes a part, if any, out of the level until the next call. */
    public void hide(@Nullable LivePart part) {
        if (hidden != null) {
            hidden.entity = hiddenEntity;
        }
        hidden = part;
        if (part != null) {
            hiddenEntity = part.entity;
            part.entity = Simulation.NO_ENTITY;
        }
    }

    /** Whether the part that has just crushed a body is so deep in it that it would soon shut the body in. */
    public boolean engulfs(Cylinder body) {
        double radius = Fixed.toUnits(body.radius);
        double height = Fixed.toUnits(body.height);
        double depth = triangles.wayOut(move.setFixed(body.x, body.y, body.z), radius, height);
        return Math.max(depth, crushDepth) > ENGULFING_SHARE * Math.min(radius, height / 2);
    }

    /**
     * Carries a body with the part that it rides, if any, and pushes it out of every part's way. Returns the one that crushes
     * it, or none.
     */
    public long carryAndPush(Cylinder body, @Nullable LivePart ridden, int stepHeight) {
        crushDepth = 0;
        body.collidesWithBodies = false;
        start.setFixed(body.x, body.y, body.z);
        if (ridden != null && ridden.hasMoved()) {
            shove(body, ridden, velocityAt(ridden, body), stepHeight);
        }
        long crusher = Simulation.NO_ENTITY;
        around(body);
        for (LivePart part : parts) {
            if (part.hasMoved()
                    && part.entity != Simulation.NO_ENTITY
                    && part.bounds.meets(around)
                    && !push(body, part, stepHeight)) {
                crusher = part.entity;
            }
        }

        return crusher;
    }

    /**
     * Pushes a body out of a part's way, and returns whether it had room to go. The sweep runs from where the body would be if
     * it had moved with the part to where it really is, so no speed lets the part pass through it. What is blocked of that is
     * the push.
     */
    private boolean push(Cylinder body, LivePart part, int stepHeight) {
        part.carry(carried.set(start));
        triangles.gatherNearby(body, 0, 0, 0);
        for (int pushes = 0; ; pushes++) {
            move.setFixed(body.x, body.y, body.z).add(carried, -1);
            if (!triangles.sweepAgainst(
                    part.entity, carried, Fixed.toUnits(body.radius), Fixed.toUnits(body.height), move)) {
                return true;
            }
            Vector normal = triangles.hit.normal;
            double depth = -move.dot(normal) * (1 - Math.max(0, triangles.hit.fraction));
            if (depth < CRUSH_DEPTH || pushes == MAX_PUSHES) {
                crushDepth = Math.max(crushDepth, depth);
                return depth < CRUSH_DEPTH;
            }
            boolean lifts = normal.z >= tuning.minWalkNormalZ();
            shove(
                    body,
                    part,
                    lifts ? move.set(0, 0, depth / normal.z) : move.set(normal).scale(depth),
                    stepHeight);
        }
    }

    private void shove(Cylinder body, LivePart part, Vector by, int stepHeight) {
        triangles.ignoredPart = part.entity;
        walker.shove(body, Vector.toFixed(by.x), Vector.toFixed(by.y), Vector.toFixed(by.z), stepHeight);
        triangles.ignoredPart = Simulation.NO_ENTITY;
    }

    /** Converts a body's velocity when its move has taken it on or off a part, since velocity is relative to what it stands on. */
    public void changeGround(MoveState state, @Nullable LivePart from, @Nullable LivePart to) {
        if (from != null && from != to) {
            addVelocity(state, velocityAt(from, state.body));
        }
        if (to != null && from != to) {
            addVelocity(state, velocityAt(to, state.body).scale(-1));
        }
    }

    private static void addVelocity(MoveState state, Vector change) {
        state.velocity.set(state.velocity.x + Vector.toFixed(change.x), state.velocity.y + Vector.toFixed(change.y));
        state.velocityZ += state.isGrounded() ? 0 : Vector.toFixed(change.z);
    }

    private Vector velocityAt(LivePart part, Cylinder body) {
        return part.carry(move.setFixed(body.x, body.y, body.z)).add(carried.setFixed(body.x, body.y, body.z), -1);
    }

    private Box around(Cylinder body) {
        double radius = Fixed.toUnits(body.radius) + 1;
        double halfHeight = Fixed.toUnits(body.height) / 2;
        around.clear();
        around.addAround(
                Fixed.toUnits(body.x),
                Fixed.toUnits(body.y),
                Fixed.toUnits(body.z) + halfHeight,
                radius,
                radius,
                halfHeight + 1);
        return around;
    }
}
