package dev.sidestep.movement.internal.space;

/**
 * All that the arena rules know of the world. A body moves level or straight up and down, never both in one sweep, so
 * that it rests on a floor at exactly the floor's height.
 */
public interface Space {
    /** Sweeps stop this far short of a surface, 1/64 unit, which is where all rounding is absorbed. */
    int SKIN = 1024;

    /** Told of each marked line that a move passes over. */
    interface CrossingListener {
        void crossed(int line, boolean fromBack);
    }

    /** Prepares for queries about a body that stays within {@code reach} of where it is now. */
    void focus(Cylinder body, int reach);

    /** Finds the first thing that a level move would run into. Whatever the body moves away from never stops it. */
    boolean sweep(Cylinder body, int dx, int dy, Hit hit);

    /** Sweeps down and up without limit. Leaves the gap as it is where the world has no floor at all. */
    void sweepVertically(Cylinder body, Gap gap);

    /** Finds the part of the level that the body's side is deepest inside, or failing that, the other body. */
    boolean overlap(Cylinder body, Hit hit);

    /**
     * Counts the other bodies that this one is inside. The hit's normal is where they push it together, each by its depth,
     * or zero if they cancel out.
     */
    int pressure(Cylinder body, Hit hit);

    /**
     * Turns the body into the nearest other that lies about in a direction from it, with at most {@code gap} between them.
     * Returns whether there is one.
     */
    boolean nextInRow(Cylinder body, int directionX, int directionY, int gap);

    /** Reports the marked lines that a point passes over, nearest first. */
    void crossings(int x, int y, int dx, int dy, CrossingListener listener);
}
