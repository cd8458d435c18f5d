package dev.sidestep.movement.internal.mesh;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Vector;

/** A thick line that a tree is searched along, in fixed point. A scratch value. */
final class Segment {
    final Box bounds = new Box();
    private final double[] start = new double[3];
    private final double[] perStep = new double[3];
    private double padding;

    /** Takes units. The thickness must allow for a box's corners being rounded. */
    void set(Vector from, Vector to, double thickness) {
        setAxis(0, from.x, to.x);
        setAxis(1, from.y, to.y);
        setAxis(2, from.z, to.z);
        padding = thickness * Fixed.ONE;
        bounds.clear();
        bounds.addAround(from.x, from.y, from.z, thickness, thickness, thickness);
        bounds.addAround(to.x, to.y, to.z, thickness, thickness, thickness);
    }

    private void setAxis(int axis, double from, double to) {
        start[axis] = from * Fixed.ONE;
        // A finite stand-in for infinity, which times zero would be no number.
        perStep[axis] = to == from ? 1e30 : 1 / ((to - from) * Fixed.ONE);
    }

    boolean meets(long lowCorner, long highCorner) {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < 3; axis++) {
            double one = (PackedCorner.coordinate(lowCorner, axis) - padding - start[axis]) * perStep[axis];
            double other = (PackedCorner.coordinate(highCorner, axis) + padding - start[axis]) * perStep[axis];
            enter = Math.max(enter, Math.min(one, other));
            leave = Math.min(leave, Math.max(one, other));
        }
        return enter <= leave;
    }
}
