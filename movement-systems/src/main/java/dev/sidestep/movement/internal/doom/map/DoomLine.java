package dev.sidestep.movement.internal.doom.map;

import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;

/**
 * A line of the level with all that collision asks of it, which fits one cache line.
 *
 * @param bottom the higher of the floors on its two sides
 * @param top the lower of the ceilings; a line with no back has an opening of no height
 * @param solid whether it stops every box that touches it
 * @param twoSided whether rays judge it by its opening and not by the side that the player is on
 * @param trigger whether crossing it is reported
 */
public record DoomLine(
        int index,
        int x,
        int y,
        int dx,
        int dy,
        int bottom,
        int top,
        boolean solid,
        boolean twoSided,
        boolean trigger) {

    static DoomLine of(Level level, int index) {
        Line line = level.lines().get(index);
        Sector front = level.sectors().get(line.front());
        Sector back = line.hasBack() ? level.sectors().get(line.back()) : front;
        int bottom = Math.max(front.floor(), back.floor());
        return new DoomLine(
                index,
                line.startX(),
                line.startY(),
                line.endX() - line.startX(),
                line.endY() - line.startY(),
                bottom,
                line.hasBack() ? Math.min(front.ceiling(), back.ceiling()) : bottom,
                line.impassable() || !line.hasBack(),
                LevelParts.isTwoSided(line),
                line.trigger() != 0);
    }

    int west() {
        return Math.min(x, x + dx);
    }

    int east() {
        return Math.max(x, x + dx);
    }

    int south() {
        return Math.min(y, y + dy);
    }

    int north() {
        return Math.max(y, y + dy);
    }

    public boolean hasBehind(int pointX, int pointY) {
        return Sides.behindLine(pointX, pointY, x, y, dx, dy);
    }

    public boolean separates(int x0, int y0, int x1, int y1) {
        return Sides.lineSeparates(x0, y0, x1, y1, x, y, dx, dy);
    }

    public boolean touches(int boxWest, int boxEast, int boxSouth, int boxNorth) {
        // Negative only if all four are: one branch that is easy to predict, in place of four that are not.
        long overlap = ((long) west() - boxEast)
                & ((long) boxWest - east())
                & ((long) south() - boxNorth)
                & ((long) boxSouth - north());
        if (overlap >= 0) {
            return false;
        }
        if (dx == 0 || dy == 0) {
            return true;
        }
        return (dx ^ dy) >= 0
                ? separates(boxWest, boxNorth, boxEast, boxSouth)
                : separates(boxEast, boxNorth, boxWest, boxSouth);
    }
}
