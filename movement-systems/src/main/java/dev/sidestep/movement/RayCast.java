package dev.sidestep.movement;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.internal.ray.Ray;

/**
 * A ray, or the {@linkplain #sweep sweep} of a projectile, and its nearest hit so far: aim it, cast it against whatever should stop it, in any order, and read the result.
 * Everything is fixed point. Keep one and reuse it, and casting allocates nothing. Not thread-safe.
 *
 * <pre>{@code
 * ray.aimAlong(x, y, eyeZ, yaw, pitch, range).againstLevel(rules).againstBodies(bodies, shooter);
 * if (ray.entity() != Simulation.NO_ENTITY) { ... }
 * }</pre>
 */
public final class RayCast {
    private static final int TO_FIXED = Direction.ONE / Fixed.ONE;

    private static final int MIN_RADIUS = Fixed.ONE / 8;
    private static final int MAX_RADIUS = 64 * Fixed.ONE;

    private final Ray ray = new Ray();

    /** Creates a ray of no length. */
    public RayCast() {
        aim(0, 0, 0, 0, 0, 0);
    }

    /** Aims from one point to another, and forgets the last hit. */
    public RayCast aim(int fromX, int fromY, int fromZ, int toX, int toY, int toZ) {
        ray.aim(fromX, fromY, fromZ, (long) toX - fromX, (long) toY - fromY, (long) toZ - fromZ, 0);
        return this;
    }

    /** Aims from a point along a yaw and a pitch, which are {@link Angle}s, for a distance, and forgets the last hit. */
    public RayCast aimAlong(int fromX, int fromY, int fromZ, int yaw, int pitch, int range) {
        int level = Fixed.mul(range, Angle.cos(pitch));
        ray.aim(
                fromX,
                fromY,
                fromZ,
                Fixed.mul(level, Angle.cos(yaw)),
                Fixed.mul(level, Angle.sin(yaw)),
                Fixed.mul(range, Angle.sin(pitch)),
                0);
        return this;
    }

    /**
     * Aims a projectile's move of one tick, and forgets the last hit. Its shape is an upright cylinder about its centre, as high
     * as it is wide. It ends just clear of what it hits, so the next sweep can start there, and what it moves away from never
     * stops it.
     *
     * @param radius from 1/8 to 64 units
     */
    public RayCast sweep(int x, int y, int z, int velocityX, int velocityY, int velocityZ, int radius) {
        if (radius < MIN_RADIUS || radius > MAX_RADIUS) {
            throw new IllegalArgumentException("a sweep's radius must be 1/8 to 64 units, not " + Fixed.toUnits(radius)
                    + ": give it in fixed point");
        }
        ray.aim(x, y, z, velocityX, velocityY, velocityZ, radius);
        return this;
    }

    /** Casts against walls, floors, ceilings, solid things and solid meshes. Fences let it through. */
    public RayCast againstLevel(MovementRules rules) {
        if (rules.geometry().isMeshLevel()) {
            ray.against(rules.geometry());
        } else {
            ray.against(rules.grid());
        }
        return this;
    }

    /**
     * Casts against the moving parts where they are now. A lagging shooter saw them about there too, since clients predict them.
     */
    public RayCast againstMovingParts(MovingParts parts) {
        ray.against(parts.travel.locateParts());
        return this;
    }

    /** Casts against the solid bodies where they are now, attached or not, but for one, which may be {@link Simulation#NO_ENTITY}. */
    public RayCast againstBodies(Bodies bodies, long ignoredEntity) {
        ray.against(bodies.index.grid(), ignoredEntity);
        if (bodies.index.attachedGrid().size() > 0) {
            ray.against(bodies.index.attachedGrid(), ignoredEntity);
        }
        return this;
    }

    /** As {@link #againstBodies(Bodies, long)}, between ticks and on any peer. A client has only the bodies in view. */
    public RayCast againstBodies(SimulationReader simulation, long ignoredEntity) {
        return againstBodies(Bodies.upToDate(simulation), ignoredEntity);
    }

    /**
     * Casts against one body at a place of the caller's choosing, such as where a lagging shooter saw it. A ray that
     * starts inside a body hits it at once; of bodies hit together, the lowest id counts.
     */
    public RayCast againstBody(long entity, int x, int y, int z, int radius, int height) {
        ray.againstCylinder(x, y, radius, z, Fixed.saturate((long) z + height), entity);
        return this;
    }

    /** Whether anything stopped the ray. */
    public boolean isHit() {
        return ray.hit().fraction < Direction.ONE;
    }

    /** How much of the ray is free: below {@link Fixed#ONE} for a hit. */
    public int fraction() {
        return ray.hit().fraction / TO_FIXED;
    }

    /** The body or the moving part that was hit, or {@link Simulation#NO_ENTITY} for the level or nothing. */
    public long entity() {
        return ray.hit().entity;
    }

    /** How far east the ray ends, hit or not. */
    public int x() {
        return ray.x(ray.hit().fraction);
    }

    /** How far north the ray ends, hit or not. */
    public int y() {
        return ray.y(ray.hit().fraction);
    }

    /** How far up the ray ends, hit or not. */
    public int z() {
        return ray.z(ray.hit().fraction);
    }

    /** The eastward part of the unit vector out of the surface that was hit; 0 without a hit. */
    public int normalX() {
        return ray.hit().normalX / TO_FIXED;
    }

    /** The northward part of the unit vector out of the surface that was hit; 0 without a hit. */
    public int normalY() {
        return ray.hit().normalY / TO_FIXED;
    }

    /** The upward part of the unit vector out of the surface that was hit; 0 without a hit. */
    public int normalZ() {
        return ray.hit().normalZ / TO_FIXED;
    }

    /**
     * The eastward part of a {@link #sweep}'s velocity afterward. Without a hit it is as it was. With one it is mirrored in the
     * surface, and keeps this fixed-point share of its speed.
     */
    public int bouncedX(int share) {
        return bounced(0, share);
    }

    /** The northward part of that velocity. */
    public int bouncedY(int share) {
        return bounced(1, share);
    }

    /** The upward part of that velocity. */
    public int bouncedZ(int share) {
        return bounced(2, share);
    }

    private int bounced(int axis, int share) {
        return Fixed.saturate((long) Fixed.saturate(ray.mirrored(axis)) * (isHit() ? share : Fixed.ONE) / Fixed.ONE);
    }
}
