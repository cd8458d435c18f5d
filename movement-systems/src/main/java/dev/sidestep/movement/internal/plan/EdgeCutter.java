package dev.sidestep.movement.internal.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts edges where they meet. All pieces that end within rounding of each other end in exactly one point. */
final class EdgeCutter {
    private static final int BUCKET_BITS = 8;

    private final Map<Long, Point> byBucket = new HashMap<>();

    /** Welds points: returns the first point seen within rounding of this one, or else this one. */
    Point snap(Point point) {
        int column = point.x() >> BUCKET_BITS;
        int row = point.y() >> BUCKET_BITS;
        for (int i = 0; i < 9; i++) {
            Point known = byBucket.get(Point.key(column + i % 3 - 1, row + i / 3 - 1));
            if (known != null) {
                return known;
            }
        }
        byBucket.put(Point.key(column, row), point);
        return point;
    }

    /** The pieces of an edge, from its start on, between the places where others cross it or end on it. */
    List<Edge> cut(Edge edge, Iterable<Edge> others) {
        List<Point> cuts = new ArrayList<>(List.of(edge.start(), edge.end()));
        for (Edge other : others) {
            if (!edge.mayMeet(other)) {
                continue;
            }
            Point crossing = edge.crossing(other);
            if (crossing != null) {
                cuts.add(crossing);
            }
            if (edge.touches(other.start())) {
                cuts.add(other.start());
            }
            if (edge.touches(other.end())) {
                cuts.add(other.end());
            }
        }
        List<Point> stops = cuts.stream()
                .distinct()
                .map(this::snap)
                .distinct()
                .sorted(Comparator.comparingDouble(edge.start()::distanceTo))
                .toList();
        List<Edge> pieces = new ArrayList<>();
        for (int i = 1; i < stops.size(); i++) {
            pieces.add(new Edge(stops.get(i - 1), stops.get(i)));
        }
        return pieces;
    }
}
