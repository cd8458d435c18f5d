package dev.sidestep.movement.internal.plan;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Units;
import org.jspecify.annotations.Nullable;

/** A fixed-point place on the plan. */
public record Point(int x, int y) {
    public static Point ofUnits(double x, double y) {
        if (!inRange(x) || !inRange(y)) {
            throw new IllegalArgumentException(
                    "(" + x + ", " + y + ") is out of range: coordinates run from -32768 to 32767");
        }
        return new Point(Fixed.of(x), Fixed.of(y));
    }

    public static boolean inRange(double units) {
        return units >= Short.MIN_VALUE && units <= Short.MAX_VALUE;
    }

    /** Distinct for distinct buckets, and spread so that a diagonal does not share one hash code. */
    static long key(long column, long row) {
        return ((column << 32) + row) * 0x9E3779B97F4A7C15L;
    }

    double distanceTo(Point other) {
        double dx = (double) other.x - x;
        double dy = (double) other.y - y;
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** The point a fraction of the way to another. */
    Point toward(Point other, double fraction) {
        return new Point((int) Math.rint(x + ((double) other.x - x) * fraction), (int)
                Math.rint(y + ((double) other.y - y) * fraction));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Point that && x == that.x && y == that.y;
    }

    /** Whole coordinates have 16 zero bits each, which the generated hash code would keep. */
    @Override
    public int hashCode() {
        return Long.hashCode(key(x, y) >>> 16);
    }

    @Override
    public String toString() {
        return Units.place(x, y);
    }
}
