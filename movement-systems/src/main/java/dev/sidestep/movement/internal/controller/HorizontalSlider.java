package dev.sidestep.movement.internal.controller;

import dev.sidestep.movement.internal.geometry.Cylinder;

/** Moves a body horizontally, up steps and along whatever else it meets. */
interface HorizontalSlider {
    /** Needs {@link dev.sidestep.movement.internal.collision.Space#gatherNearby} first. Returns how many surfaces turned it. */
    int slide(Cylinder body, Velocity velocity, int stepHeight);
}
