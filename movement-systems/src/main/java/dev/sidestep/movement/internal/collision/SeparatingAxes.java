package dev.sidestep.movement.internal.collision;

import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.Triangle;

/**
 * When a moving upright cylinder first touches one triangle or another cylinder, exactly, by separating axes. Every axis gives
 * a stretch of the move in which the two overlap along it, and they touch where all those stretches do. The flat features give
 * fixed axes. Each round one is a circle when seen along some direction, and gives the axes at which the move crosses that circle.
 *
 * <p>Any axis at all is sound, so rounding can never let a cylinder through.
 */
final class SeparatingAxes {
    /** What {@link #enter} is when the two overlap from the start. */
    static final double INSIDE = -1;

    /** A face whose normal has no more of an upward part than this is upright, and meets the cylinder's whole side. */
    private static final double UPRIGHT = 1e-7;

    /** Keeps the features that are nearly at the cylinder's height, which may be the shortest way out. */
    private static final double HEIGHT_SLACK = 0.125;

    /** The share of the move at which they touch. */
    double enter;

    /** Out of the obstacle, and of any length. Of a cylinder that stands still, it is the shortest way out. */
    final Vector normal = new Vector();

    /** How long that way out is. */
    double depth;

    private final Vector centre = new Vector();
    private final Vector move = new Vector();
    private double radius;
    private double halfHeight;
    private boolean isStill;
    private boolean isDrop;

    /** The unit normal of the plane that the cylinder most likely moves along. It only saves time. */
    final Vector ground = new Vector();

    // The Minkowski sum of the obstacle and the cylinder: three corners, relative to the centre, and the size that they
    // grow by.
    private final Vector a = new Vector();
    private final Vector b = new Vector();
    private final Vector c = new Vector();
    private double bothRadii;
    private double bothHalfHeights;

    private final Vector point = new Vector();
    private final HighestEdge highestEdge = new HighestEdge();
    private double leave;

    void begin(Vector centre, double radius, double halfHeight) {
        this.centre.set(centre);
        this.radius = radius;
        this.halfHeight = halfHeight;
        ground.set(0, 0, 1);
    }

    void setMove(double dx, double dy, double dz) {
        move.set(dx, dy, dz);
        isStill = dx == 0 && dy == 0 && dz == 0;
        isDrop = dx == 0 && dy == 0 && dz < 0;
    }

    /** Whether it touches a triangle before a share of the move. */
    boolean touches(Triangle triangle, double before) {
        a.set(triangle.a).add(centre, -1);

        start(radius, halfHeight, before);
        if (!overlapsFace(triangle)) {
            return false;
        }
        b.set(triangle.b).add(centre, -1);
        c.set(triangle.c).add(centre, -1);
        if (enter != INSIDE && touchesWithinFace(triangle.slant)) {
            return true;
        }
        if (isDrop && highestEdge.find(a, b, c, radius)) {
            // A short cut: one edge decides a drop, unless the cylinder starts below it.
            Vector axis = highestEdge.axis;
            boolean overlaps = overlapsInHeight() && overlapsAlong(axis.x, axis.y, axis.z);
            if (!overlaps || enter != INSIDE) {
                return overlaps;
            }
        } else if (!isStill && passesOverOrBeside()) {
            return false;
        }
        return overlapsInHeight()
                && overlapsAcross(a, b, c)
                && overlapsAcross(b, c, a)
                && overlapsAcross(c, a, b)
                && meetsRoundParts(a, b, c)
                && meetsRoundParts(b, c, a)
                && meetsRoundParts(c, a, b);
    }

    /** The same for another upright cylinder. */
    boolean touches(Vector otherCentre, double otherRadius, double otherHalfHeight, double before) {
        c.set(b.set(a.set(otherCentre).add(centre, -1)));
        start(radius + otherRadius, halfHeight + otherHalfHeight, before);
        return overlapsInHeight() && meetsCircle(a, a, a, 0, 0, 0, 1);
    }

    /** A short cut: whether the point of the cylinder that comes to the plane first is in the triangle. */
    private boolean touchesWithinFace(double slant) {
        double outward = slant == 0 ? 0 : bothRadii / slant;
        double x = move.x * enter - normal.x * outward;
        double y = move.y * enter - normal.y * outward;
        double z = move.z * enter - (Math.abs(normal.z) <= UPRIGHT ? 0 : Math.signum(normal.z) * bothHalfHeights);
        point.set(x, y, z);
        double atA = point.areaWith(b, c, normal);
        return atA * point.areaWith(c, a, normal) > 0 && atA * point.areaWith(a, b, normal) > 0;
    }

    /** A short cut with one branch: most triangles near a walker lie under the ground's plane, or to one side of its path. */
    private boolean passesOverOrBeside() {
        double lowest =
                Math.min(0, move.dot(ground) * leave) - radius * ground.horizontalLength() - halfHeight * ground.z;
        double overGround = Math.max(a.dot(ground), Math.max(b.dot(ground), c.dot(ground))) - lowest;
        double rightOfA = a.x * move.y - a.y * move.x;
        double rightOfB = b.x * move.y - b.y * move.x;
        double rightOfC = c.x * move.y - c.y * move.x;
        double rightmost = Math.max(rightOfA, Math.max(rightOfB, rightOfC));
        double leftmost = Math.min(rightOfA, Math.min(rightOfB, rightOfC));
        return Math.min(overGround, radius * move.horizontalLength() + Math.min(rightmost, -leftmost)) < 0;
    }

    private boolean overlapsFace(Triangle triangle) {
        Vector axis = triangle.normal;
        double extent = bothRadii * triangle.slant + bothHalfHeights * axis.z;
        return narrow(a.dot(axis) - extent, a.dot(axis) + extent, move.dot(axis), axis.x, axis.y, axis.z);
    }

    private boolean overlapsInHeight() {
        double low = Math.min(a.z, Math.min(b.z, c.z)) - bothHalfHeights;
        return narrow(low, Math.max(a.z, Math.max(b.z, c.z)) + bothHalfHeights, move.z, 0, 0, 1);
    }

    /** Tests the horizontal axis at right angles to an edge. */
    private boolean overlapsAcross(Vector from, Vector to, Vector other) {
        double x = to.y - from.y;
        double y = from.x - to.x;
        double atEdge = from.x * x + from.y * y;
        double atOther = other.x * x + other.y * y;
        double middle = (atEdge + atOther) / 2;
        double extent = Math.abs(atEdge - atOther) / 2 + bothRadii * Math.sqrt(x * x + y * y);
        return narrow(middle - extent, middle + extent, move.x * x + move.y * y, x, y, 0);
    }

    private void start(double radii, double halfHeights, double before) {
        bothRadii = radii;
        bothHalfHeights = halfHeights;
        enter = INSIDE;
        leave = before;
        depth = Double.POSITIVE_INFINITY;
    }

    /**
     * Tests a corner against the cylinder's side, and the edge from that corner against its two rims. A feature that is never
     * at their height is skipped, and so is a horizontal edge, which the fixed axes have settled.
     */
    private boolean meetsRoundParts(Vector from, Vector to, Vector other) {
        double x = to.x - from.x;
        double y = to.y - from.y;
        double z = to.z - from.z;
        // The side meets an upright edge anywhere along it, just as it meets a corner.
        double halfEdge = x == 0 && y == 0 ? z / 2 : 0;
        if (passesHeight(from.z + halfEdge, bothHalfHeights + Math.abs(halfEdge))
                && !meetsCircle(from, to, other, 0, 0, 0, 1)) {
            return false;
        }
        for (int side = -1; side <= 1 && z != 0 && (x != 0 || y != 0); side += 2) {
            double rim = side * bothHalfHeights;
            if (passesHeight(from.z + z / 2 - rim, Math.abs(z) / 2) && !meetsCircle(from, other, other, rim, x, y, z)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the centre comes within some distance of a height. */
    private boolean passesHeight(double height, double distance) {
        double halfRise = move.z * leave / 2;
        return Math.abs(height - halfRise) <= distance + Math.abs(halfRise) + HEIGHT_SLACK;
    }

    /**
     * Tests a line through the corner {@code on} against the cylinder's circle at a height. Projecting along the line onto the
     * circle's plane makes that a 2D test of a ray against a circle. Everything is scaled by {@code lineZ}, to save dividing by
     * it.
     */
    private boolean meetsCircle(
            Vector on, Vector off, Vector alsoOff, double height, double lineX, double lineY, double lineZ) {
        double x = -on.x * lineZ - lineX * (height - on.z);
        double y = -on.y * lineZ - lineY * (height - on.z);
        double dx = move.x * lineZ - lineX * move.z;
        double dy = move.y * lineZ - lineY * move.z;
        double speedSquared = dx * dx + dy * dy;
        double along = 0;
        if (speedSquared > 0) {
            // The radius to where the move enters the circle, in parts across the move and along it.
            double across = x * dy - y * dx;
            along = Math.sqrt(Math.max(0, bothRadii * bothRadii * lineZ * lineZ * speedSquared - across * across));
            x = across * dy - along * dx;
            y = -across * dx - along * dy;
        }
        if (!overlapsIfOutermost(point.set(x * lineZ, y * lineZ, -x * lineX - y * lineY), on, off, alsoOff)) {
            return false;
        }
        // And to where it leaves. If it misses the circle, they are the same.
        x += 2 * along * dx;
        y += 2 * along * dy;
        return along == 0
                || overlapsIfOutermost(point.set(x * lineZ, y * lineZ, -x * lineX - y * lineY), on, off, alsoOff);
    }

    /** A feature's axis can decide nothing where another corner of the triangle stands further out along it. */
    private boolean overlapsIfOutermost(Vector axis, Vector corner, Vector other, Vector third) {
        double own = axis.dot(corner);
        return own < axis.dot(other) || own < axis.dot(third) || overlapsAlong(axis.x, axis.y, axis.z);
    }

    private boolean overlapsAlong(double x, double y, double z) {
        double atA = a.x * x + a.y * y + a.z * z;
        double atB = b.x * x + b.y * y + b.z * z;
        double atC = c.x * x + c.y * y + c.z * z;
        double extent = bothRadii * Math.sqrt(x * x + y * y) + bothHalfHeights * Math.abs(z);
        double low = Math.min(atA, Math.min(atB, atC)) - extent;
        double high = Math.max(atA, Math.max(atB, atC)) + extent;
        return narrow(low, high, move.x * x + move.y * y + move.z * z, x, y, z);
    }

    /**
     * Narrows the stretch by one axis, of any length, along which the centre goes from 0 at a rate and touches between two bounds.
     * Returns whether any of the stretch is left.
     */
    private boolean narrow(double low, double high, double rate, double x, double y, double z) {
        if (low > 0 || high < 0) {
            double gap = low > 0 ? low : high;
            if (!(rate * gap > 0)) {
                return false;
            }
            if (Math.abs(gap) > enter * Math.abs(rate)) {
                enter = gap / rate;
                normal.set(x, y, z).scale(low > 0 ? -1 : 1);
            }
        } else if (isStill) {
            noteWayOut(x, y, z, Math.min(high, -low), high < -low ? 1 : -1);
        }
        double room = rate > 0 ? high : -low;
        if (room < leave * Math.abs(rate)) {
            leave = room / Math.abs(rate);
        }
        return enter <= leave;
    }

    private void noteWayOut(double x, double y, double z, double scaledDistance, int sign) {
        double distance = scaledDistance / Math.sqrt(x * x + y * y + z * z);
        if (distance < depth) {
            depth = distance;
            normal.set(x, y, z).scale(sign);
        }
    }
}
