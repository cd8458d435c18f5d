package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.Units;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An area with one floor and one ceiling, bounded by the lines that name it. Immutable. */
public final class Sector {
    /** In place of a sector's number: the solid nothing behind a wall. */
    public static final int NONE = -1;

    private final int floor;
    private final int ceiling;

    Sector(int floor, int ceiling) {
        this.floor = floor;
        this.ceiling = ceiling;
    }

    /** The height that bodies stand at, in fixed point. */
    public int floor() {
        return floor;
    }

    /** The height that stops their heads, in fixed point. At or below the floor, it makes the sector solid. */
    public int ceiling() {
        return ceiling;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sector that && floor == that.floor && ceiling == that.ceiling;
    }

    @Override
    public int hashCode() {
        return Objects.hash(floor, ceiling);
    }

    @Override
    public String toString() {
        return "Sector from " + Units.format(floor) + " up to " + Units.format(ceiling);
    }
}
