package dev.sidestep.movement.internal.plan;

import dev.sidestep.ecs.Fixed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Shapes painted one over another, and the lines that are left showing between them. */
public final class Plan {
    private static final int BUCKET_BITS = Fixed.FRACTION_BITS + 8;

    /** An area painted with a sector, or, with no outline, a single edge that carries a flag or a trigger. */
    private record Shape(List<Edge> edges, @Nullable Polygon outline, int sector, boolean impassable, int trigger) {}

    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Long, List<Integer>> shapesByBucket = new HashMap<>();
    private final Map<Edge, List<Integer>> shapesRightOf = new HashMap<>();

    public void paint(Polygon outline, int sector) {
        add(new Shape(outline.edges(), outline, sector, false, 0));
    }

    public void mark(Edge edge, boolean impassable, int trigger) {
        add(new Shape(List.of(edge), null, PlanLine.NO_SECTOR, impassable, trigger));
    }

    /** The sector painted last at a point. */
    public int sectorAt(Point point) {
        return paintedLast(point, List.of(), List.of());
    }

    /** Cuts every edge where it meets another, and keeps each piece that parts two sectors or is marked. */
    public List<PlanLine> lines() {
        EdgeCutter cutter = new EdgeCutter();
        shapesRightOf.clear();
        shapes.forEach(shape -> shape.edges.forEach(edge -> cutter.snap(edge.start())));
        List<List<Edge>> pieces = new ArrayList<>();
        for (Shape shape : shapes) {
            Integer number = pieces.size();
            pieces.add(shape.edges.stream()
                    .flatMap(edge -> cutter.cut(edge, edgesNear(edge)).stream())
                    .toList());
            for (Edge piece : pieces.get(number)) {
                shapesRightOf
                        .computeIfAbsent(piece, unused -> new ArrayList<>())
                        .add(number);
            }
        }
        Map<Edge, PlanLine> lines = new LinkedHashMap<>();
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
        return List.copyOf(lines.values());
    }

    /** For a point on an edge, the shapes that own the edge are told apart by side rather than by measuring. */
    private int paintedLast(Point point, List<Integer> knownInside, List<Integer> knownOutside) {
        long bucket = Point.key(point.x() >> BUCKET_BITS, point.y() >> BUCKET_BITS);
        List<Integer> near = shapesByBucket.getOrDefault(bucket, List.of());
        for (int i = near.size() - 1; i >= 0; i--) {
            Integer number = near.get(i);
            Shape shape = shapes.get(number);
            boolean inside = knownInside.contains(number);
            // An outline that owns the edge both ways runs there and back, and has no side there.
            boolean known = inside != knownOutside.contains(number);
            if (shape.outline != null && (known ? inside : shape.outline.contains(point))) {
                return shape.sector;
            }
        }
        return PlanLine.NO_SECTOR;
    }

    private boolean draw(Edge piece, Shape shape, Map<Edge, PlanLine> lines) {
        Point middle = piece.start().toward(piece.end(), 0.5);
        List<Integer> onRight = shapesRightOf.getOrDefault(piece, List.of());
        List<Integer> onLeft = shapesRightOf.getOrDefault(piece.reversed(), List.of());
        int right = paintedLast(middle, onRight, onLeft);
        int left = paintedLast(middle, onLeft, onRight);
        if (right == left && (shape.outline != null || right == PlanLine.NO_SECTOR)) {
            return false;
        }
        PlanLine earlier = lines.containsKey(piece) ? lines.get(piece) : lines.get(piece.reversed());
        if (earlier != null && shape.trigger == 0) {
            // Keeps its direction, which gives a trigger its front.
            if (shape.impassable) {
                Edge edge = earlier.edge();
                lines.put(edge, new PlanLine(edge, earlier.front(), earlier.back(), true, earlier.trigger()));
            }
            return true;
        }
        lines.remove(piece.reversed());
        boolean impassable = shape.impassable || (earlier != null && earlier.impassable());
        PlanLine line = right == PlanLine.NO_SECTOR
                ? new PlanLine(piece.reversed(), left, right, impassable, shape.trigger)
                : new PlanLine(piece, right, left, impassable, shape.trigger);
        lines.put(line.edge(), line);
        return true;
    }

    private List<Edge> edgesNear(Edge edge) {
        SortedSet<Integer> near = new TreeSet<>();
        forBuckets(List.of(edge), key -> near.addAll(shapesByBucket.getOrDefault(key, List.of())));
        List<Edge> edges = new ArrayList<>();
        near.forEach(shape -> edges.addAll(shapes.get(shape).edges));
        return edges;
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
            west = Math.min(west, edge.west());
            south = Math.min(south, edge.south());
            east = Math.max(east, edge.east());
            north = Math.max(north, edge.north());
        }
        for (long x = (west - Edge.TOLERANCE) >> BUCKET_BITS; x <= (east + Edge.TOLERANCE) >> BUCKET_BITS; x++) {
            for (long y = (south - Edge.TOLERANCE) >> BUCKET_BITS; y <= (north + Edge.TOLERANCE) >> BUCKET_BITS; y++) {
                action.accept(Point.key(x, y));
            }
        }
    }
}
