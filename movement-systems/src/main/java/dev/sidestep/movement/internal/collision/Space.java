package dev.sidestep.movement.internal.collision;

import dev.sidestep.movement.internal.spatial.Cylinder;

/**
 * All that the arena rules know of the world. A body moves horizontally or straight up and down, never both in one sweep, so
 * that it rests on a floor at exactly the floor's height.
 */
public interface Space {
    /** The broad phase. Until the next call, queries see only what lies within {@code reach} of the body. */
    void gatherNearby(Cylinder body, int reach);

    /** Finds the first thing that a horizontal move would run into. Whatever the body moves away from never stops it. */
    boolean sweep(Cylinder body, int dx, int dy, Hit hit);

    /** Sweeps down and up without limit. Leaves the opening as it is where the world has no floor at all. */
    void sweepVertically(Cylinder body, Opening opening);

    /** Finds the part of the level that the body's side is deepest inside, or failing that, the other body. */
    boolean overlap(Cylinder body, Hit hit);

    /**
     * Counts the other bodies that this one is inside. The hit's normal is where they push it together, each by its depth,
     * or zero if they cancel out.
     */
    int pressure(Cylinder body, Hit hit);

    /**
     * Finds the nearest other body within 45 degrees of a direction and at most {@code gap} away, and copies it into
     * {@code body}. Returns whether there is one.
     */
    boolean nextInRow(Cylinder body, int directionX, int directionY, int gap);

    /** Reports the trigger lines that a point passes over, nearest first. */
    void crossings(int x, int y, int dx, int dy, CrossingListener listener);
}
