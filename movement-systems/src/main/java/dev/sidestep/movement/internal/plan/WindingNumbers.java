package dev.sidestep.movement.internal.plan;

import dev.sidestep.ecs.Fixed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Closed loops of weighted edges, and the winding number that they give each point. It is 0 far away, and higher by an
 * edge's weight on its right than on its left: with weights of 1, it is 1 inside a clockwise loop and -1 inside an
 * anticlockwise one.
 */
final class WindingNumbers {
    private static final int BAND_BITS = Fixed.FRACTION_BITS + 7;

    /**
     * How far beside an edge its side is sampled, in fixed-point steps: far above the rounding of a double, and far below the
     * distance between two points that {@link EdgeCutter} keeps apart.
     */
    private static final double SIDE_OFFSET = 0.01;

    /** Has its own copy of the span from west to east, which rules out most of a band without a look at the edge. */
    private record Weighted(Edge edge, int weight, long west, long east) {}

    /** The edges that reach into each band from west to east. */
    private final Map<Integer, List<Weighted>> bands = new HashMap<>();

    static WindingNumbers of(List<Edge> edges) {
        WindingNumbers winding = new WindingNumbers();
        edges.forEach(edge -> winding.add(edge, 1));
        return winding;
    }

    void add(Edge edge, int weight) {
        Weighted entry = new Weighted(edge, weight, edge.west() - Edge.TOLERANCE, edge.east() + Edge.TOLERANCE);
        bandsOf(edge)
                .forEach(band ->
                        bands.computeIfAbsent(band, unused -> new ArrayList<>()).add(entry));
    }

    /** At least the edges that meet this one, some of them more than once. */
    List<Edge> near(Edge edge) {
        long west = edge.west();
        long east = edge.east();
        List<Edge> near = new ArrayList<>();
        bandsOf(edge).forEach(number -> {
            for (Weighted entry : band(number)) {
                if (entry.west <= east && west <= entry.east) {
                    near.add(entry.edge);
                }
            }
        });
        return near;
    }

    /** The number along the right of an edge that no other crosses. */
    int rightOf(Edge edge) {
        double scale = SIDE_OFFSET / edge.length();
        return at(
                edge.start().x() + edge.dx() / 2 + edge.dy() * scale,
                edge.start().y() + edge.dy() / 2 - edge.dx() * scale);
    }

    /** Adds up the edges to the west. */
    int at(double x, double y) {
        int sum = 0;
        for (Weighted entry : band((int) Math.floor(y) >> BAND_BITS)) {
            if (entry.west > x) {
                continue;
            }
            Edge edge = entry.edge;
            Point start = edge.start();
            boolean northward = edge.end().y() > y;
            if (northward != (start.y() > y) && start.x() + (y - start.y()) / edge.dy() * edge.dx() <= x) {
                sum += northward ? entry.weight : -entry.weight;
            }
        }
        return sum;
    }

    private List<Weighted> band(int number) {
        return bands.getOrDefault(number, List.of());
    }

    private static IntStream bandsOf(Edge edge) {
        return IntStream.rangeClosed((int) ((edge.south() - Edge.TOLERANCE) >> BAND_BITS), (int)
                ((edge.north() + Edge.TOLERANCE) >> BAND_BITS));
    }
}
