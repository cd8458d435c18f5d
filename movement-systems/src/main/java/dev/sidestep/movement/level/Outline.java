package dev.sidestep.movement.level;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A closed polygon on a level's plan, convex or not, of 3 to 1,024 corners. Immutable. Coordinates are in units, from -32768 to 32767; a corner
 * outside that range is refused with an {@link IllegalArgumentException} that names it.
 */
public final class Outline {
    private static final int MAX_CORNERS = 1024;

    private final double[] coordinates;
    private final List<Edge> edges = new ArrayList<>();

    /** The edges without the stretches that run there and back, as the slit to a hole does. */
    private final List<Edge> border;

    private Outline(double[] coordinates) {
        this.coordinates = coordinates;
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
        Corners corners = new Corners();
        List<Edge> pieces = edges.stream()
                .flatMap(edge -> corners.cut(edge, edges).stream())
                .toList();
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

    /**
     * A polygon through the corners x0, y0, x1, y1 and so on, in either direction. It may touch itself.
     *
     * @throws IllegalArgumentException if it crosses itself, goes round twice or encloses nothing
     */
    public static Outline of(double... coordinates) {
        if (coordinates.length % 2 != 0) {
            throw new IllegalArgumentException(
                    "an outline takes pairs of coordinates, not " + coordinates.length + " numbers");
        }
        checkCorners(coordinates.length / 2);
        return new Outline(coordinates.clone());
    }

    /** The upright rectangle with two opposite corners. */
    public static Outline rectangle(double x0, double y0, double x1, double y1) {
        return of(x0, y0, x1, y0, x1, y1, x0, y1);
    }

    /** A regular polygon with its corners {@code radius} from the centre, and a flat side to the east. */
    public static Outline regular(int corners, double centreX, double centreY, double radius) {
        checkCorners(corners);
        double[] coordinates = new double[2 * corners];
        for (int i = 0; i < corners; i++) {
            double radians = (2 * i + 1) * Math.PI / corners;
            coordinates[2 * i] = centreX + radius * StrictMath.cos(radians);
            coordinates[2 * i + 1] = centreY + radius * StrictMath.sin(radians);
        }
        return new Outline(coordinates);
    }

    /** This outline, shifted. */
    public Outline moved(double east, double north) {
        return transformed(1, 0, east, north);
    }

    /** This outline, turned anticlockwise about the origin. */
    public Outline turned(double degrees) {
        double radians = StrictMath.toRadians(degrees);
        return transformed(StrictMath.cos(radians), StrictMath.sin(radians), 0, 0);
    }

    /** The edges, each with the inside on its right. */
    List<Edge> edges() {
        return edges;
    }

    boolean contains(Point point) {
        boolean inside = false;
        for (Edge edge : border) {
            boolean northward = edge.end().y() > point.y();
            if (northward != (edge.start().y() > point.y()) && northward == (edge.rightOf(point) < 0)) {
                inside = !inside;
            }
        }
        return inside;
    }

    private Outline transformed(double cos, double sin, double east, double north) {
        double[] result = new double[coordinates.length];
        for (int i = 0; i < result.length; i += 2) {
            result[i] = coordinates[i] * cos - coordinates[i + 1] * sin + east;
            result[i + 1] = coordinates[i] * sin + coordinates[i + 1] * cos + north;
        }
        return new Outline(result);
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
        Winding winding = Winding.of(pieces);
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

    private static void checkCorners(int corners) {
        if (corners < 3 || corners > MAX_CORNERS) {
            throw new IllegalArgumentException("an outline needs 3 to " + MAX_CORNERS + " corners, not " + corners);
        }
    }
}
