package dev.sidestep.movement.level;

/**
 * A wall, or a border between two sectors. Coordinates are fixed point.
 *
 * @param front the number of the sector on the right, looking from the start to the end
 * @param back the number of the sector on the left, or {@link Sector#NONE} for a wall
 * @param impassable whether it stops bodies even though it has a back; it does not stop rays
 * @param twoSided whether it claims to have a back. Only the Doom rules look, and map files may disagree with {@code back}
 * @param special if not 0, a body that crosses the line causes an event
 */
public record Line(
        int startX,
        int startY,
        int endX,
        int endY,
        int front,
        int back,
        boolean impassable,
        boolean twoSided,
        int special) {

    /** Whether there is a sector behind the line. */
    public boolean hasBack() {
        return back != Sector.NONE;
    }
}
