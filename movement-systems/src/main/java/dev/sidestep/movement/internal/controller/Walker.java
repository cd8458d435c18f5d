package dev.sidestep.movement.internal.controller;

import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.placement.Placer;

/** Moves bodies through one kind of level. */
public interface Walker extends Placer {
    /** Moves a body by its velocity for one tick. */
    void move(MoveState state, long tick);

    /** Moves a body as a moving part does: as far as the level lets it, through other bodies, and without changing its velocity. */
    void shove(Cylinder body, int dx, int dy, int dz, int stepHeight);
}
