package dev.sidestep.movement.internal.spatial;

import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Direction;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;
import java.util.List;

/**
 * A line or a solid thing as collision sees it: a segment, solid outside the opening from {@code bottom} to {@code
 * top}. A thing is a segment of no length, with a radius.
 *
 * @param normalX with {@code normalY}, the unit vector out of the front
 * @param line its number in the level, if it has a trigger
 */
public record Barrier(
        int startX,
        int startY,
        int endX,
        int endY,
        int normalX,
        int normalY,
        int radius,
        int bottom,
        int top,
        int front,
        int back,
        int trigger,
        int line) {

    /** Sweeps stop this far short of a surface, 1/64 unit, which absorbs all rounding. */
    public static final int SKIN = 1024;

    /** A larger difference of coordinates could overflow when squared, and is out of any reach. */
    private static final long FAR = 1 << 30;

    /** More than {@link #side} can be out by, in fixed-point steps, at the end of the longest line. */
    private static final int SIDE_ERROR = 64;

    static Barrier of(Line line, int number, List<Sector> sectors) {
        int bottom = Integer.MIN_VALUE;
        int top = Integer.MAX_VALUE;
        if (!line.hasBack() || line.impassable()) {
            bottom = Integer.MAX_VALUE;
            top = Integer.MIN_VALUE;
        } else if (line.front() != line.back()) {
            Sector front = sectors.get(line.front());
            Sector back = sectors.get(line.back());
            bottom = Math.max(front.floor(), back.floor());
            top = Math.min(front.ceiling(), back.ceiling());
        }
        Direction along = new Direction().of((long) line.endX() - line.startX(), (long) line.endY() - line.startY());
        return new Barrier(
                line.startX(),
                line.startY(),
                line.endX(),
                line.endY(),
                along.y,
                -along.x,
                0,
                bottom,
                top,
                line.front(),
                line.back(),
                line.trigger(),
                number);
    }

    static Barrier of(Thing thing) {
        return new Barrier(
                thing.x(),
                thing.y(),
                thing.x(),
                thing.y(),
                0,
                0,
                thing.radius(),
                Integer.MAX_VALUE,
                Integer.MIN_VALUE,
                Sector.NONE,
                Sector.NONE,
                0,
                0);
    }

    public boolean isThing() {
        return radius != 0;
    }

    public boolean blocks(Cylinder body) {
        return (((long) body.z - bottom) | (top - body.top())) < 0;
    }

    /** How far a point is in front of the endless line, times {@link Direction#ONE}. */
    public long side(long x, long y) {
        // From the middle, so that the rounding does not depend on which end is the start.
        return (x - ((long) startX + endX) / 2) * normalX + (y - ((long) startY + endY) / 2) * normalY;
    }

    /** How far a point is along the line from its start; negative before it. */
    public long pastStart(long x, long y) {
        return ((y - startY) * normalX - (x - startX) * normalY) / Direction.ONE;
    }

    /** How far a point is along the line from its end; negative before it. */
    public long pastEnd(long x, long y) {
        return ((y - endY) * normalX - (x - endX) * normalY) / Direction.ONE;
    }

    /** Negative only if a point is further than {@code distance} from the barrier. A quick test, in the line's own axes. */
    public long slack(long distance, int x, int y) {
        return (distance - (Math.abs(side(x, y)) >> Direction.BITS))
                | (distance + pastStart(x, y))
                | (distance - pastEnd(x, y));
    }

    /** Whether a point is nearer than {@code distance} to the segment, or to the thing's surface. */
    public boolean isWithin(long distance, int x, int y) {
        if (Math.abs(side(x, y)) >> Direction.BITS > distance + SIDE_ERROR) {
            return false;
        }
        if (isThing() || pastStart(x, y) <= 0) {
            return isWithin(distance + radius, (long) x - startX, (long) y - startY);
        }
        return pastEnd(x, y) >= 0
                ? isWithin(distance, (long) x - endX, (long) y - endY)
                : Math.abs(side(x, y)) < distance << Direction.BITS;
    }

    public static boolean isWithin(long distance, long dx, long dy) {
        return (Math.abs(dx) | Math.abs(dy)) < FAR && dx * dx + dy * dy < distance * distance;
    }

    /** Whether the line meets the east-west line at {@code y}. A corner on it counts as south of it. */
    boolean spans(int y) {
        return (startY > y) != (endY > y);
    }

    /** Where a line that {@link #spans} {@code y} meets it, times {@link Direction#ONE}. */
    long crossingX(int y) {
        if (startX == endX) {
            return (long) startX << Direction.BITS;
        }
        boolean northward = endY > startY;
        long southX = northward ? startX : endX;
        long northX = northward ? endX : startX;
        int part = Direction.fraction((long) y - Math.min(startY, endY), Math.abs((long) endY - startY));
        return (southX << Direction.BITS) + (northX - southX) * part;
    }

    /** How much the line leans east as it goes north. */
    int lean() {
        return endY > startY ? -normalY : normalY;
    }

    int eastSector() {
        return endY > startY ? front : back;
    }
}
