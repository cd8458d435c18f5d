package dev.sidestep.movement.level;

import org.jspecify.annotations.Nullable;

/** A directed segment of the plan. Distances are in fixed-point steps. */
record Edge(Point start, Point end) {
    /** Points closer than this, 1/1024 unit, are the same point: it absorbs the rounding of slanted edges. */
    static final int TOLERANCE = 64;

    double length() {
        return start.distanceTo(end);
    }

    Edge reversed() {
        return new Edge(end, start);
    }

    /** How far a point lies to the right of the edge's line; negative on the left. */
    double rightOf(Point point) {
        return (((double) point.x() - start.x()) * dy() - ((double) point.y() - start.y()) * dx()) / length();
    }

    /** Whether a point lies on the edge, its ends included. */
    boolean touches(Point point) {
        double reach = length() + TOLERANCE;
        return Math.abs(rightOf(point)) <= TOLERANCE
                && start.distanceTo(point) <= reach
                && end.distanceTo(point) <= reach;
    }

    /** Where two edges pass through each other, if they do so clear of their ends. */
    @Nullable
    Point crossing(Edge other) {
        double from = other.rightOf(start);
        double to = other.rightOf(end);
        return straddles(from, to) && straddles(rightOf(other.start), rightOf(other.end))
                ? start.toward(end, from / (from - to))
                : null;
    }

    /** A point just off the middle of the edge, on its right. */
    Point justRight() {
        Point middle = start.toward(end, 0.5);
        double scale = 4 * TOLERANCE / length();
        return new Point((int) Math.rint(middle.x() + dy() * scale), (int) Math.rint(middle.y() - dx() * scale));
    }

    private static boolean straddles(double a, double b) {
        return Math.min(a, b) < -TOLERANCE && Math.max(a, b) > TOLERANCE;
    }

    private double dx() {
        return (double) end.x() - start.x();
    }

    private double dy() {
        return (double) end.y() - start.y();
    }
}
