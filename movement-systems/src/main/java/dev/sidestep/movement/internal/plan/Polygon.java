package dev.sidestep.movement.internal.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The edges of an outline, checked not to cross. Immutable. */
public final class Polygon {
    private final List<Edge> edges = new ArrayList<>();

    /** The edges without the stretches that run there and back, as the slit to a hole does. */
    private final List<Edge> border;

    /** @param coordinates x0, y0, x1, y1 and so on, in units */
    public Polygon(double[] coordinates) {
        int count = coordinates.length;
        double area = 0;
        for (int i = 0; i < count; i += 2) {
            int next = (i + 2) % count;
            Point start = Point.ofUnits(coordinates[i], coordinates[i + 1]);
            Point end = Point.ofUnits(coordinates[next], coordinates[next + 1]);
            if (start.distanceTo(end) > Edge.TOLERANCE) {
                edges.add(new Edge(start, end));
            }
            area += coordinates[i] * coordinates[next + 1] - coordinates[next] * coordinates[i + 1];
        }
        refuseCrossingEdges();
        if (area > 0) {
            edges.replaceAll(Edge::reversed);
        }
        EdgeCutter cutter = new EdgeCutter();
        List<Edge> pieces =
                edges.stream().flatMap(edge -> cutter.cut(edge, edges).stream()).toList();
        refuseCrossingAtCorners(pieces);
        if (Math.abs(area) < 1) {
            throw new IllegalArgumentException(
                    "the outline at " + Point.ofUnits(coordinates[0], coordinates[1]) + " encloses no area");
        }
        Set<Edge> forward = new HashSet<>(pieces);
        List<Edge> oneWay = pieces.stream()
                .filter(piece -> !forward.contains(piece.reversed()))
                .toList();
        border = oneWay.size() == pieces.size() ? edges : oneWay;
    }

    /** The edges, each with the inside on its right. */
    public List<Edge> edges() {
        return edges;
    }

    public boolean contains(Point point) {
        boolean inside = false;
        for (Edge edge : border) {
            boolean northward = edge.end().y() > point.y();
            if (northward != (edge.start().y() > point.y()) && northward == (edge.rightOf(point) < 0)) {
                inside = !inside;
            }
        }
        return inside;
    }

    private void refuseCrossingEdges() {
        for (int i = 0; i < edges.size(); i++) {
            for (int j = 0; j < i; j++) {
                Point crossing = edges.get(i).crossing(edges.get(j));
                if (crossing != null) {
                    throw crossesItself(crossing);
                }
            }
        }
    }

    /** Where the outline comes back to a corner, it has crossed itself if it winds round anything twice or backwards. */
    private static void refuseCrossingAtCorners(List<Edge> pieces) {
        Set<Point> visited = new HashSet<>();
        Set<Point> revisited = new HashSet<>();
        for (Edge piece : pieces) {
            if (!visited.add(piece.start())) {
                revisited.add(piece.start());
            }
        }
        if (revisited.isEmpty()) {
            return;
        }
        WindingNumbers winding = WindingNumbers.of(pieces);
        for (Edge piece : pieces) {
            if (revisited.contains(piece.start())
                    && (winding.rightOf(piece) > 1 || winding.rightOf(piece.reversed()) < 0)) {
                throw crossesItself(piece.start());
            }
        }
    }

    private static IllegalArgumentException crossesItself(Point place) {
        return new IllegalArgumentException("the outline crosses itself at " + place);
    }
}
