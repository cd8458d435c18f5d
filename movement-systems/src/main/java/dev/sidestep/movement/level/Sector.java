package dev.sidestep.movement.level;

/**
 * An area with one floor and one ceiling, bounded by the lines that name it. A ceiling at or below the floor makes it
 * solid.
 *
 * @param floor height, in fixed point
 * @param ceiling height, in fixed point
 */
public record Sector(int floor, int ceiling) {
    /** In place of a sector's number: the solid nothing behind a wall. */
    public static final int NONE = -1;
}
