package dev.sidestep.movement.internal.collision;

import dev.sidestep.movement.internal.geometry.Vector;

/** Finds the edge of a triangle that a dropped cylinder lands on: the one that rises highest within its circle. */
final class HighestEdge {
    /** At right angles to that edge and to the rim where they cross, and of any length. */
    final Vector axis = new Vector();

    private double radiusSquared;
    private double height;

    /** The corners are counted from the cylinder's centre. Returns whether any edge passes within the circle. */
    boolean find(Vector a, Vector b, Vector c, double radius) {
        radiusSquared = radius * radius;
        height = Double.NEGATIVE_INFINITY;
        offer(a, b);
        offer(b, c);
        offer(c, a);
        return height > Double.NEGATIVE_INFINITY;
    }

    /** Places along the edge are scaled by the square of its horizontal length, to save dividing by it. */
    private void offer(Vector from, Vector to) {
        double x = to.x - from.x;
        double y = to.y - from.y;
        double z = to.z - from.z;
        double end = x * x + y * y;
        double across = from.x * y - from.y * x;
        double nearest = -(from.x * x + from.y * y);

        // A line that misses the circle has a chord of NaN, and an upright edge a share of NaN. Neither passes a
        // comparison.
        double halfChord = Math.sqrt(radiusSquared * end - across * across);
        if (Math.abs(2 * nearest - end) <= end + 2 * halfChord) {
            double share = Math.max(0, Math.min(end, nearest + Math.copySign(halfChord, z))) / end;
            if (from.z + z * share > height) {
                height = from.z + z * share;
                double topX = from.x + x * share;
                double topY = from.y + y * share;
                axis.set(topX * z, topY * z, -topX * x - topY * y);
            }
        }
    }
}
