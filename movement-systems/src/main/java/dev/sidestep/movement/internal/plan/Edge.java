package dev.sidestep.movement.internal.plan;

import dev.sidestep.ecs.Fixed;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A directed segment of the plan. Distances are in fixed-point steps. */
public record Edge(Point start, Point end) {
    /** Points closer than this, 1/1024 unit, are the same point: it absorbs the rounding of slanted edges. */
    public static final int TOLERANCE = 64;

    /** Longer lines overflow the Doom rules' arithmetic. */
    private static final double LONGEST_LINE = 8192.0 * Fixed.ONE;

    /** The fewest equal parts that are short enough to be lines. */
    Stream<Edge> shortened() {
        int count = (int) Math.ceil(length() / LONGEST_LINE);
        return IntStream.range(0, count)
                .mapToObj(i ->
                        new Edge(start.toward(end, i / (double) count), start.toward(end, (i + 1) / (double) count)));
    }

    public double length() {
        return start.distanceTo(end);
    }

    Edge reversed() {
        return new Edge(end, start);
    }

    /** How far a point lies to the right of the edge's line; negative on the left. */
    public double rightOf(Point point) {
        return (((double) point.x() - start.x()) * dy() - ((double) point.y() - start.y()) * dx()) / length();
    }

    /** A quick test that is false only for edges that neither cross nor touch. */
    boolean mayMeet(Edge other) {
        int margin = 2 * TOLERANCE;
        return west() - margin <= other.east()
                && other.west() - margin <= east()
                && south() - margin <= other.north()
                && other.south() - margin <= north();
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
    public Point justRight() {
        Point middle = start.toward(end, 0.5);
        double scale = 4 * TOLERANCE / length();
        return new Point((int) Math.rint(middle.x() + dy() * scale), (int) Math.rint(middle.y() - dx() * scale));
    }

    private static boolean straddles(double a, double b) {
        return Math.min(a, b) < -TOLERANCE && Math.max(a, b) > TOLERANCE;
    }

    long west() {
        return Math.min(start.x(), end.x());
    }

    long east() {
        return Math.max(start.x(), end.x());
    }

    long south() {
        return Math.min(start.y(), end.y());
    }

    long north() {
        return Math.max(start.y(), end.y());
    }

    double dx() {
        return (double) end.x() - start.x();
    }

    double dy() {
        return (double) end.y() - start.y();
    }
}
