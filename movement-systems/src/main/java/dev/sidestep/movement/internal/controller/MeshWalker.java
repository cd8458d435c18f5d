package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.collision.CylinderSweep;
import dev.sidestep.movement.internal.collision.MeshSpace;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.placement.MeshPlacer;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import java.util.function.LongPredicate;

/** Moves bodies through a level of meshes. */
public final class MeshWalker implements Walker {
    /** How far, in units, a body that is detached inside a wall may be moved to get it out. */
    private static final double MAX_SET_DOWN_SHIFT = 128;

    /** A cornered body that has moved less than this in a tick is put back. */
    private static final double JITTER = 4 * CylinderSweep.MARGIN;

    private final MeshSpace space;
    private final WalkTuning tuning;
    private final int fallOutHeight;
    private final MeshBody body;
    private final GroundMove ground;
    private final AirMove air;
    private final Separator separator;
    private final MeshPlacer placer;
    private final Velocity push = new Velocity();
    private final Vector start = new Vector();

    public MeshWalker(
            TriangleSpace triangles, BodyGrid bodies, WalkTuning tuning, int fallOutHeight, LongPredicate isMovable) {
        double minNormalZ = tuning.minWalkNormalZ();
        double steepestDrop = GroundMove.STRETCH * Math.sqrt(1 - minNormalZ * minNormalZ) / minNormalZ;
        double dropDistance = Math.max(Fixed.toUnits(tuning.stepDown()), steepestDrop + 1);
        this.tuning = tuning;
        this.fallOutHeight = fallOutHeight;
        space = new MeshSpace(triangles, bodies);
        body = new MeshBody(space, minNormalZ);
        ground = new GroundMove(body, dropDistance, Fixed.toUnits(tuning.acceleration()));
        air = new AirMove(body);
        separator = new Separator(space, ground, isMovable);
        placer = new MeshPlacer(triangles, null);
    }

    @Override
    public void move(MoveState state, long tick) {
        // A body that has fallen out hangs still, whatever its keys.
        if (state.body.z == fallOutHeight && state.velocityZ <= 0) {
            state.velocity.set(0, 0);
        }
        int reach = state.velocity.speedUpperBound() + Separator.PUSH;
        space.gatherNearby(state.body, reach);
        separator.separate(state.body, reach, state.startsGrounded ? tuning.stepUp() : 0, tick);
        body.load(state.body);
        boolean isGrounded = state.startsGrounded ? walk(state) : fly(state);
        body.store();
        state.contacts = ground.contacts;
        state.velocity.set((int) (ground.velocity.x * Fixed.ONE), (int) (ground.velocity.y * Fixed.ONE));
        state.opening.floor = isGrounded ? state.body.z : Opening.UNKNOWN_FLOOR;
        state.opening.ceiling = Opening.UNKNOWN_CEILING;
        // A part that is flush with the floor is stood on, so that it takes the body along when it starts.
        state.opening.ground = isGrounded && body.groundEntity == Simulation.NO_ENTITY
                ? space.partUnder(body.feet, body.radius, body.height)
                : body.groundEntity;
        state.normalX = Vector.toFixed(body.ground.x);
        state.normalY = Vector.toFixed(body.ground.y);
        state.normalZ = Vector.toFixed(body.ground.z);
        if (state.body.z <= fallOutHeight) {
            state.body.z = fallOutHeight;
            state.velocity.set(0, 0);
            state.velocityZ = 0;
        }
    }

    private boolean walk(MoveState state) {
        if (Fixed.toUnits(state.normalZ + 1L) >= tuning.minWalkNormalZ()) {
            body.ground.setFixed(state.normalX, state.normalY, state.normalZ);
        }
        ground.velocity.setFixed(state.velocity.x, state.velocity.y, 0);
        ground.contacts = 0;
        start.set(body.feet);
        body.prepare(ground.velocity, body.riseOver(ground.velocity));
        boolean isGrounded = ground.walk(1, Fixed.toUnits(tuning.stepUp()));
        if (body.hit.isSunk) {
            body.leaveOverlaps();
            isGrounded = isGrounded && ground.walk(0, 0);
        }
        // In a tight corner, each surface's margin would push it into the other's for ever.
        if (isGrounded
                && ground.contacts > 0
                && ground.velocity.length() == 0
                && start.distanceTo(body.feet) < JITTER) {
            body.feet.set(start);
        }
        return isGrounded;
    }

    /** Moves by the mean of the old and the new velocity, so a jump has the same height at any tick rate. */
    private boolean fly(MoveState state) {
        air.velocity.setFixed(state.velocity.x, state.velocity.y, (long) state.velocityZ - state.gravity);
        double rise = Fixed.toUnits((long) state.velocityZ - state.gravity / 2);
        body.prepare(air.velocity, rise);
        body.leaveOverlaps();
        double shareLeft = air.fly(rise);
        state.velocityZ = (int) (air.velocity.z * Fixed.ONE);
        ground.velocity.set(air.velocity.x, air.velocity.y, 0);
        ground.contacts = air.contacts;
        if (shareLeft < 0) {
            return false;
        }
        if (state.velocityZ > 0) {
            ground.skim(shareLeft);
            return false;
        }
        state.fallSpeed = -state.velocityZ;
        state.velocityZ = 0;
        // Leave any wall that the body has grazed, or a seam between its triangles could pass for ground.
        body.leaveOverlaps();
        return ground.walk(shareLeft, 0);
    }

    @Override
    public void shove(Cylinder shape, int dx, int dy, int dz, int stepHeight) {
        push.set(dx, dy);
        space.gatherNearby(shape, push.speedUpperBound());
        ground.slide(shape, push, stepHeight);
        body.glide(0, 0, Fixed.toUnits(dz));
        body.store();
    }

    @Override
    public void place(Cylinder shape, Opening opening) {
        opening.floor = Opening.UNKNOWN_FLOOR;
        opening.ceiling = Opening.UNKNOWN_CEILING;
        placer.place(shape, MAX_SET_DOWN_SHIFT, false, opening);
    }
}
