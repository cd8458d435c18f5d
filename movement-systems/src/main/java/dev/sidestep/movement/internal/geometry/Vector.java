package dev.sidestep.movement.internal.geometry;

import dev.sidestep.ecs.Fixed;

/**
 * A scratch vector, in units. Doubles are used only for adding, multiplying, dividing and square roots, which give the same
 * bits on every platform.
 */
public final class Vector {
    public double x;
    public double y;
    public double z;

    public Vector set(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    public Vector set(Vector other) {
        return set(other.x, other.y, other.z);
    }

    public Vector setFixed(long fixedX, long fixedY, long fixedZ) {
        return set(Fixed.toUnits(fixedX), Fixed.toUnits(fixedY), Fixed.toUnits(fixedZ));
    }

    public Vector setCross(Vector a, Vector b) {
        return set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    /** Adds a multiple of another. */
    public Vector add(Vector other, double times) {
        return set(x + other.x * times, y + other.y * times, z + other.z * times);
    }

    public Vector scale(double factor) {
        return set(x * factor, y * factor, z * factor);
    }

    /** The zero vector stays as it is. */
    public Vector normalise() {
        double length = length();
        return length == 0 ? this : set(x / length, y / length, z / length);
    }

    /** Removes the part that runs into a surface with this unit normal. */
    public Vector clip(Vector normal) {
        return add(normal, -Math.min(0, dot(normal)));
    }

    public double dot(Vector other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    /** Twice the area between this point and an edge, with a sign for the side that it is on as seen along a unit normal. */
    public double areaWith(Vector start, Vector end, Vector normal) {
        double toX = start.x - x;
        double toY = start.y - y;
        double toZ = start.z - z;
        double edgeX = end.x - start.x;
        double edgeY = end.y - start.y;
        double edgeZ = end.z - start.z;
        return (toY * edgeZ - toZ * edgeY) * normal.x
                + (toZ * edgeX - toX * edgeZ) * normal.y
                + (toX * edgeY - toY * edgeX) * normal.z;
    }

    public double distanceTo(Vector other) {
        double dx = other.x - x;
        double dy = other.y - y;
        double dz = other.z - z;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    /** Its length as seen from above. */
    public double horizontalLength() {
        return Math.sqrt(x * x + y * y);
    }

    /** The nearest fixed-point number. */
    public static int toFixed(double units) {
        return Fixed.saturate((long) Math.rint(units * Fixed.ONE));
    }
}
