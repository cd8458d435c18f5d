package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.Units;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wall, or a border between two sectors. Immutable. */
public final class Line {
    private final int startX;
    private final int startY;
    private final int endX;
    private final int endY;
    private final int front;
    private final int back;
    private final boolean impassable;
    private final boolean twoSided;
    private final int trigger;

    Line(
            int startX,
            int startY,
            int endX,
            int endY,
            int front,
            int back,
            boolean impassable,
            boolean twoSided,
            int trigger) {
        this.startX = startX;
        this.startY = startY;
        this.endX = endX;
        this.endY = endY;
        this.front = front;
        this.back = back;
        this.impassable = impassable;
        this.twoSided = twoSided;
        this.trigger = trigger;
    }

    /** How far east it starts, in fixed point. */
    public int startX() {
        return startX;
    }

    /** How far north it starts, in fixed point. */
    public int startY() {
        return startY;
    }

    /** How far east it ends, in fixed point. */
    public int endX() {
        return endX;
    }

    /** How far north it ends, in fixed point. */
    public int endY() {
        return endY;
    }

    /** The number of the sector on the right, looking from the start to the end. */
    public int front() {
        return front;
    }

    /** The number of the sector on the left, or {@link Sector#NONE} for a wall. */
    public int back() {
        return back;
    }

    /** Whether it stops bodies even though it has a back, as a fence does. It does not stop rays. */
    public boolean impassable() {
        return impassable;
    }

    /** Whether it claims to have a back. Only the Doom rules look, and a map file may disagree with {@link #back}. */
    boolean twoSided() {
        return twoSided;
    }

    /** If not 0, a body that crosses the line causes an event. In a WAD map it is the line's special. */
    public int trigger() {
        return trigger;
    }

    /** Whether there is a sector behind the line. */
    public boolean hasBack() {
        return back != Sector.NONE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Line that
                && startX == that.startX
                && startY == that.startY
                && endX == that.endX
                && endY == that.endY
                && front == that.front
                && back == that.back
                && impassable == that.impassable
                && twoSided == that.twoSided
                && trigger == that.trigger;
    }

    @Override
    public int hashCode() {
        return Objects.hash(startX, startY, endX, endY, front, back, impassable, twoSided, trigger);
    }

    @Override
    public String toString() {
        return "Line from " + Units.place(startX, startY) + " to " + Units.place(endX, endY);
    }
}
