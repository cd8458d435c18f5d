package dev.sidestep.movement.level;

/**
 * A solid post from floor to ceiling: round under the arena rules, square under the Doom rules. All in fixed point.
 */
public record Thing(int x, int y, int radius) {}
