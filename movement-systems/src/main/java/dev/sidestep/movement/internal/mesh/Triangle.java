package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Vector;

/** A triangle where it is in this tick, in units, with what every query wants to know of it. A scratch value. */
public final class Triangle {
    /** The slope of a triangle that is narrower than this is mostly rounding error. */
    private static final double SLIVER_WIDTH = 1.0 / 16;

    public final Vector a = new Vector();
    public final Vector b = new Vector();
    public final Vector c = new Vector();

    /** Of unit length, and never downward. */
    public final Vector normal = new Vector();

    /** The normal's horizontal length. */
    public double slant;

    public final Box bounds = new Box();

    /** The moving part that it belongs to, or none. */
    public long entity;

    /** 1 if its corners run anticlockwise as seen from above, and otherwise -1. */
    private double winding;

    void findNormal() {
        double abX = b.x - a.x;
        double abY = b.y - a.y;
        double abZ = b.z - a.z;
        double acX = c.x - a.x;
        double acY = c.y - a.y;
        double acZ = c.z - a.z;
        normal.set(abY * acZ - abZ * acY, abZ * acX - abX * acZ, abX * acY - abY * acX);
        double horizontalSquared = normal.x * normal.x + normal.y * normal.y;
        double length = Math.sqrt(horizontalSquared + normal.z * normal.z);
        double perLength = length == 0 ? 0 : 1 / length;
        winding = Math.copySign(1, normal.z);
        normal.scale(winding * perLength);
        slant = Math.sqrt(horizontalSquared) * perLength;
    }

    /** A quick test, which errs toward yes: whether it comes within a distance of an upright line. */
    public boolean isNear(double x, double y, double distance) {
        return nearness(x, y, distance) >= 0;
    }

    /** A number that is negative only if it is not {@linkplain #isNear near}. It takes no branch. */
    public long nearness(double x, double y, double distance) {
        double squared = distance * distance;
        return Double.doubleToRawLongBits(spare(a, b, x, y, squared))
                | Double.doubleToRawLongBits(spare(b, c, x, y, squared))
                | Double.doubleToRawLongBits(spare(c, a, x, y, squared));
    }

    private double spare(Vector from, Vector to, double x, double y, double distanceSquared) {
        double edgeX = to.x - from.x;
        double edgeY = to.y - from.y;
        double inward = winding * (edgeX * (y - from.y) - edgeY * (x - from.x));
        return inward * Math.abs(inward) + distanceSquared * (edgeX * edgeX + edgeY * edgeY);
    }

    /** The normal's upward part, or 0 for a sliver, which must not count as ground. */
    public double groundNormalZ() {
        double horizontalArea = Math.abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
        double extent = Fixed.toUnits(Math.max((long) bounds.maxX - bounds.minX, (long) bounds.maxY - bounds.minY));
        return horizontalArea > SLIVER_WIDTH * extent ? normal.z : 0;
    }

    /** How high the feet of a cylinder are when it rests on this one's plane, which must not be upright. */
    public double restingHeight(double x, double y, double radius) {
        return a.z + (normal.x * (a.x - x) + normal.y * (a.y - y) + radius * slant) / normal.z;
    }
}
