package dev.sidestep.levelfiles.internal.scene;

import dev.sidestep.ecs.Trig;

/** A point or a direction. Its angles are about z, in radians anticlockwise from x. */
public record Vector(double x, double y, double z) {
    public static final Vector ZERO = new Vector(0, 0, 0);

    public Vector plus(Vector other) {
        return new Vector(x + other.x, y + other.y, z + other.z);
    }

    public Vector minus(Vector other) {
        return new Vector(x - other.x, y - other.y, z - other.z);
    }

    public Vector times(double factor) {
        return new Vector(x * factor, y * factor, z * factor);
    }

    public double dot(Vector other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vector cross(Vector other) {
        return new Vector(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    /** Its length as seen from above. */
    public double horizontalLength() {
        return Math.sqrt(x * x + y * y);
    }

    /** Whether it is nearer to upright than to level. */
    public boolean isSteep() {
        return Math.abs(z) > horizontalLength();
    }

    public double heading() {
        return Trig.atan2(y, x);
    }

    public Vector turned(double radians) {
        double cos = Trig.cos(radians);
        double sin = Trig.sin(radians);
        return new Vector(x * cos - y * sin, x * sin + y * cos, z);
    }
}
