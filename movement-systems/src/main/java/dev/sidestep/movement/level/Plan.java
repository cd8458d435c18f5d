package dev.sidestep.movement.level;

import dev.sidestep.ecs.Fixed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Shapes painted one over another, and the lines that are left showing between them. */
final class Plan {
    private static final int BUCKET_BITS = Fixed.FRACTION_BITS + 8;
    private static final int CORNER_BITS = 8;

    /** Longer lines overflow the Doom rules' arithmetic. */
    private static final double LONGEST_LINE = 8192.0 * Fixed.ONE;

    /** An area painted with a sector, or, with no outline, a single edge that carries a flag or a trigger. */
    private record Shape(List<Edge> edges, @Nullable Outline outline, int sector, boolean impassable, int trigger) {}

    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Long, List<Integer>> shapesByBucket = new HashMap<>();
    private final Map<Long, Point> corners = new HashMap<>();
    private final Map<Edge, List<Integer>> shapesRightOf = new HashMap<>();

    void paint(Outline outline, int sector) {
        add(new Shape(outline.edges(), outline, sector, false, 0));
    }

    void mark(Edge edge, boolean impassable, int trigger) {
        add(new Shape(List.of(edge), null, Sector.NONE, impassable, trigger));
    }

    /** The sector painted last at a point. */
    int sectorAt(Point point) {
        return paintedLast(point, List.of(), List.of());
    }

    /** Cuts every edge where it meets another, and keeps each piece that parts two sectors or is marked. */
    List<Line> lines() {
        corners.clear();
        shapesRightOf.clear();
        shapes.forEach(shape -> shape.edges.forEach(edge -> corner(edge.start())));
        List<List<Edge>> pieces = new ArrayList<>();
        for (Shape shape : shapes) {
            Integer number = pieces.size();
            pieces.add(
                    shape.edges.stream().flatMap(edge -> pieces(edge).stream()).toList());
            for (Edge piece : pieces.get(number)) {
                shapesRightOf
                        .computeIfAbsent(piece, unused -> new ArrayList<>())
                        .add(number);
            }
        }
        Map<Edge, Line> lines = new LinkedHashMap<>();
        for (int i = 0; i < shapes.size(); i++) {
            Shape shape = shapes.get(i);
            boolean shows = shape.outline != null;
            for (Edge piece : pieces.get(i)) {
                shows |= draw(piece, shape, lines);
            }
            if (!shows) {
                throw new IllegalArgumentException(
                        "the line from " + shape.edges.get(0).start() + " is not in any room");
            }
        }
        return lines.values().stream().flatMap(line -> shortened(line).stream()).toList();
    }

    /** For a point on an edge, the shapes that own the edge are told apart by side rather than by measuring. */
    private int paintedLast(Point point, List<Integer> knownInside, List<Integer> knownOutside) {
        long bucket = key(point.x() >> BUCKET_BITS, point.y() >> BUCKET_BITS);
        List<Integer> near = shapesByBucket.getOrDefault(bucket, List.of());
        for (int i = near.size() - 1; i >= 0; i--) {
            Integer number = near.get(i);
            Shape shape = shapes.get(number);
            if (shape.outline != null
                    && !knownOutside.contains(number)
                    && (knownInside.contains(number) || shape.outline.contains(point))) {
                return shape.sector;
            }
        }
        return Sector.NONE;
    }

    private boolean draw(Edge piece, Shape shape, Map<Edge, Line> lines) {
        Point middle = piece.start().toward(piece.end(), 0.5);
        List<Integer> onRight = shapesRightOf.getOrDefault(piece, List.of());
        List<Integer> onLeft = shapesRightOf.getOrDefault(piece.reversed(), List.of());
        int right = paintedLast(middle, onRight, onLeft);
        int left = paintedLast(middle, onLeft, onRight);
        if (right == left && (shape.outline != null || right == Sector.NONE)) {
            return false;
        }
        Line earlier = lines.containsKey(piece) ? lines.get(piece) : lines.get(piece.reversed());
        if (earlier != null && shape.trigger == 0) {
            // Keeps its direction, which gives a trigger its front.
            if (shape.impassable) {
                Edge edge = edgeOf(earlier);
                lines.put(edge, line(edge, earlier.front(), earlier.back(), true, earlier.trigger()));
            }
            return true;
        }
        lines.remove(piece.reversed());
        boolean impassable = shape.impassable || (earlier != null && earlier.impassable());
        Line line = right == Sector.NONE
                ? line(piece.reversed(), left, right, impassable, shape.trigger)
                : line(piece, right, left, impassable, shape.trigger);
        lines.put(edgeOf(line), line);
        return true;
    }

    private List<Edge> pieces(Edge edge) {
        SortedSet<Integer> near = new TreeSet<>();
        forBuckets(List.of(edge), key -> near.addAll(shapesByBucket.getOrDefault(key, List.of())));
        List<Point> cuts = new ArrayList<>(List.of(edge.start(), edge.end()));
        for (int shape : near) {
            for (Edge other : shapes.get(shape).edges) {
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
        }
        List<Point> stops = cuts.stream()
                .distinct()
                .map(this::corner)
                .distinct()
                .sorted(Comparator.comparingDouble(edge.start()::distanceTo))
                .toList();
        List<Edge> pieces = new ArrayList<>();
        for (int i = 1; i < stops.size(); i++) {
            pieces.add(new Edge(stops.get(i - 1), stops.get(i)));
        }
        return pieces;
    }

    /** The one point that stands for all those within rounding of it. */
    private Point corner(Point point) {
        int column = point.x() >> CORNER_BITS;
        int row = point.y() >> CORNER_BITS;
        for (int i = 0; i < 9; i++) {
            Point known = corners.get(key(column + i % 3 - 1, row + i / 3 - 1));
            if (known != null) {
                return known;
            }
        }
        corners.put(key(column, row), point);
        return point;
    }

    private void add(Shape shape) {
        Integer number = shapes.size();
        shapes.add(shape);
        forBuckets(
                shape.edges,
                key -> shapesByBucket
                        .computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(number));
    }

    private static void forBuckets(List<Edge> edges, LongConsumer action) {
        long west = Long.MAX_VALUE;
        long south = Long.MAX_VALUE;
        long east = Long.MIN_VALUE;
        long north = Long.MIN_VALUE;
        for (Edge edge : edges) {
            west = Math.min(west, Math.min(edge.start().x(), edge.end().x()));
            south = Math.min(south, Math.min(edge.start().y(), edge.end().y()));
            east = Math.max(east, Math.max(edge.start().x(), edge.end().x()));
            north = Math.max(north, Math.max(edge.start().y(), edge.end().y()));
        }
        for (long x = (west - Edge.TOLERANCE) >> BUCKET_BITS; x <= (east + Edge.TOLERANCE) >> BUCKET_BITS; x++) {
            for (long y = (south - Edge.TOLERANCE) >> BUCKET_BITS; y <= (north + Edge.TOLERANCE) >> BUCKET_BITS; y++) {
                action.accept(key(x, y));
            }
        }
    }

    /** Distinct for distinct cells, and spread so that a diagonal does not share one hash code. */
    static long key(long column, long row) {
        return ((column << 32) + row) * 0x9E3779B97F4A7C15L;
    }

    private static List<Line> shortened(Line line) {
        Edge edge = edgeOf(line);
        int count = (int) Math.ceil(edge.length() / LONGEST_LINE);
        List<Line> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Edge part = new Edge(
                    edge.start().toward(edge.end(), i / (double) count),
                    edge.start().toward(edge.end(), (i + 1) / (double) count));
            parts.add(line(part, line.front(), line.back(), line.impassable(), line.trigger()));
        }
        return parts;
    }

    static Edge edgeOf(Line line) {
        return new Edge(new Point(line.startX(), line.startY()), new Point(line.endX(), line.endY()));
    }

    static Line line(Edge edge, int front, int back, boolean impassable, int trigger) {
        Point start = edge.start();
        Point end = edge.end();
        return new Line(start.x(), start.y(), end.x(), end.y(), front, back, impassable, back != Sector.NONE, trigger);
    }
}
