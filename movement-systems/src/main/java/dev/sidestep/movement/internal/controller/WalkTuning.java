package dev.sidestep.movement.internal.controller;

/**
 * What the controller needs of the arena settings, in fixed point and at one tick rate.
 *
 * @param stepUp the highest step that a body climbs
 * @param stepDown the deepest step down which it keeps to the ground
 * @param acceleration the speed that the keys add in a tick
 * @param minWalkNormalZ the least upward part of a walkable surface's unit normal
 */
public record WalkTuning(int stepUp, int stepDown, int acceleration, double minWalkNormalZ) {}
