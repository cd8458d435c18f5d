package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.collision.CrossingListener;
import dev.sidestep.movement.internal.collision.Hit;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.collision.SectorSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.placement.SectorPlacer;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import java.util.function.LongPredicate;

/** Moves bodies through a level of sectors. A body first slides horizontally, then follows the ground or falls. */
public final class SectorWalker implements Walker {
    /** Rounding leaves a rider a little over its part, which must not throw it off even if it takes no steps. */
    private static final int LEAST_STEP_DOWN_AMONG_PARTS = Fixed.ONE / 64;

    private final SectorSpace space;
    private final int stepDown;
    private final WalkTuning tuning;
    private final SectorSlider slider;
    private final Separator separator;
    private final SectorPlacer placer;
    private final Hit overlap = new Hit();
    private final Velocity push = new Velocity();
    private final Opening room = new Opening();

    public SectorWalker(
            LevelGrid level,
            SectorSpace space,
            WalkTuning tuning,
            CrossingListener crossings,
            LongPredicate isMovable) {
        this.space = space;
        this.tuning = tuning;
        stepDown = Math.max(tuning.stepDown(), space.hasParts() ? LEAST_STEP_DOWN_AMONG_PARTS : 0);
        slider = new SectorSlider(space, crossings);
        separator = new Separator(space, slider, isMovable);
        placer = new SectorPlacer(level, this::fits);
    }

    @Override
    public void move(MoveState state, long tick) {
        Cylinder body = state.body;
        int stepHeight = state.startsGrounded ? tuning.stepUp() : 0;
        int reach = state.velocity.speedUpperBound() + Separator.PUSH;
        space.gatherNearby(body, reach);
        separator.separate(body, reach, stepHeight, tick);
        state.contacts = slider.slide(body, state.velocity, stepHeight);
        space.sweepVertically(body, state.opening);
        if (!state.startsGrounded) {
            fall(state);
        } else if ((long) body.z - state.opening.floor <= stepDown) {
            body.z = state.opening.floor;
        }
    }

    /** Moves by the mean of the old and the new velocity, so a jump has the same height at any tick rate. */
    private static void fall(MoveState state) {
        int next = state.velocityZ - state.gravity;
        long target = (long) state.body.z + state.velocityZ - state.gravity / 2;
        long highest = (long) state.opening.ceiling - state.body.height;
        if (target > highest) {
            target = highest;
            next = Math.min(next, 0);
        }
        if (target <= state.opening.floor) {
            target = state.opening.floor;
            state.fallSpeed = Math.max(0, -next);
            next = 0;
        }
        state.body.z = (int) target;
        state.velocityZ = next;
    }

    @Override
    public void shove(Cylinder body, int dx, int dy, int dz, int stepHeight) {
        push.set(dx, dy);
        space.gatherNearby(body, push.speedUpperBound());
        slider.slide(body, push, stepHeight);
        room.floor = body.z;
        room.ceiling = Fixed.saturate(body.top());
        space.sweepVertically(body, room);
        body.z = (int) Math.max(room.floor, Math.min((long) body.z + dz, (long) room.ceiling - body.height));
    }

    @Override
    public void place(Cylinder body, Opening opening) {
        placer.place(body, opening);
    }

    /** Other bodies do not count: the separator parts them. */
    private boolean fits(Cylinder candidate, Opening found) {
        candidate.collidesWithBodies = false;
        space.gatherNearby(candidate, 0);
        space.sweepVertically(candidate, found);
        return !space.overlap(candidate, overlap);
    }
}
