package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Trig;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Vector;

/** Where a moving part is: turned about its pivot, and then moved. A scratch value. */
public final class Pose {
    public final Vector offset = new Vector();
    private final double pivotX;
    private final double pivotY;
    private double turnRadians;
    private double cos = 1;
    private double sin;

    Pose(double pivotX, double pivotY) {
        this.pivotX = pivotX;
        this.pivotY = pivotY;
    }

    void setTurn(double radians) {
        if (radians != turnRadians) {
            turnRadians = radians;
            cos = Trig.cos(radians);
            sin = Trig.sin(radians);
        }
    }

    public double turnRadians() {
        return turnRadians;
    }

    /** Takes a point of the part from where it is at the start of the path to where it is now. */
    public Vector apply(Vector point) {
        double x = point.x - pivotX;
        double y = point.y - pivotY;
        return point.set(
                pivotX + offset.x + x * cos - y * sin, pivotY + offset.y + x * sin + y * cos, point.z + offset.z);
    }

    /** The reverse. */
    Vector undo(Vector point) {
        double x = point.x - pivotX - offset.x;
        double y = point.y - pivotY - offset.y;
        return point.set(pivotX + x * cos + y * sin, pivotY - x * sin + y * cos, point.z - offset.z);
    }

    /** Adds to a box all that another covers after {@link #apply}, or with {@code undoes} after the reverse. */
    void cover(Box from, boolean undoes, Box to, Vector scratch) {
        scratch.setFixed((long) from.minX + from.maxX, (long) from.minY + from.maxY, (long) from.minZ + from.maxZ)
                .scale(0.5);
        Vector centre = undoes ? undo(scratch) : apply(scratch);
        double halfX = Fixed.toUnits((long) from.maxX - from.minX) / 2;
        double halfY = Fixed.toUnits((long) from.maxY - from.minY) / 2;
        to.addAround(
                centre.x,
                centre.y,
                centre.z,
                halfX * Math.abs(cos) + halfY * Math.abs(sin),
                halfX * Math.abs(sin) + halfY * Math.abs(cos),
                Fixed.toUnits((long) from.maxZ - from.minZ) / 2);
    }
}
