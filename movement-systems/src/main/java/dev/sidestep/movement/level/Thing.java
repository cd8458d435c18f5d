package dev.sidestep.movement.level;

import dev.sidestep.movement.internal.Units;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A solid post from floor to ceiling: round under the arena rules, square under the Doom rules. Immutable. */
public final class Thing {
    private final int x;
    private final int y;
    private final int radius;

    Thing(int x, int y, int radius) {
        this.x = x;
        this.y = y;
        this.radius = radius;
    }

    /** How far east its centre is, in fixed point. */
    public int x() {
        return x;
    }

    /** How far north its centre is, in fixed point. */
    public int y() {
        return y;
    }

    /** Half its width, in fixed point: above 0 and at most 128 units. */
    public int radius() {
        return radius;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Thing that && x == that.x && y == that.y && radius == that.radius;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, radius);
    }

    @Override
    public String toString() {
        return "Thing of radius " + Units.format(radius) + " at " + Units.place(x, y);
    }
}
