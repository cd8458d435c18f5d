package dev.sidestep.movement.level;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A painted plan with hand-made walls set into it. Each wall faces whatever was painted on its right, and all that lies
 * behind it is solid.
 */
final class Carving {
    /** Pieces of one edge that follow each other and have the same sides. */
    private record Run(Line sides, List<Edge> pieces) {
        Line line(int fromPiece, int toPiece) {
            return new Edge(
                            pieces.get(fromPiece).start(),
                            pieces.get(toPiece - 1).end())
                    .lineLike(sides);
        }
    }

    private final Corners corners = new Corners();

    /** At each point, the number of the painted sector, plus one. */
    private final Winding paint = new Winding();

    /** Falls by one behind each wall. */
    private final Winding openness = new Winding();

    /** Leads from each sector to the one that stands for all that it is joined to. */
    private final int[] joinedTo;

    /** For each such group, the openness of its floor: above 0 where clockwise walls shut out the rest of it. */
    private final int[] floorOpenness;

    private final List<Line> lines = new ArrayList<>();

    /** @param walls closed loops */
    Carving(List<Line> painted, int sectorCount, List<Edge> walls) {
        joinedTo = IntStream.range(0, sectorCount).toArray();
        floorOpenness = new int[sectorCount];
        if (walls.isEmpty()) {
            lines.addAll(painted);
        } else {
            carve(painted, walls);
        }
    }

    /** What is left of the painted lines, and then of the walls. A line is cut only where its sides change. */
    List<Line> lines() {
        return lines;
    }

    /** Whether walls have made a point of a painted sector solid. */
    boolean hides(Point point, int sector) {
        return openness.at(point.x(), point.y()) < floorOpenness[group(sector)];
    }

    private void carve(List<Line> painted, List<Edge> walls) {
        List<Line> borders = painted.stream().filter(Carving::isBorder).toList();
        List<Edge> all =
                Stream.concat(borders.stream().map(Edge::of), walls.stream()).toList();
        all.forEach(edge -> {
            corners.snap(edge.start());
            corners.snap(edge.end());
        });
        Winding wholeEdges = Winding.of(all);
        Winding wholeWalls = Winding.of(walls);
        List<List<Edge>> cutWalls = walls.stream()
                .map(wall -> corners.cut(wall, wholeEdges.near(wall)))
                .toList();
        List<List<Edge>> cutLines = painted.stream()
                .map(line -> isBorder(line)
                        ? corners.cut(Edge.of(line), wholeWalls.near(Edge.of(line)))
                        : List.of(Edge.of(line)))
                .toList();
        Set<Edge> wallPieces = new HashSet<>();
        cutWalls.forEach(wallPieces::addAll);

        for (int i = 0; i < painted.size(); i++) {
            addPaint(painted.get(i), cutLines.get(i));
        }
        cutWalls.forEach(pieces -> pieces.forEach(piece -> openness.add(piece, 1)));
        wallPieces.forEach(this::raiseFloorOpenness);

        for (int i = 0; i < painted.size(); i++) {
            Line line = painted.get(i);
            Predicate<Edge> shows =
                    piece -> !isBorder(line) || (isOpenOnRight(piece, line.front()) && !wallPieces.contains(piece));
            runs(cutLines.get(i), piece -> shows.test(piece) ? line : null)
                    .forEach(run -> lines.add(run.line(0, run.pieces.size())));
        }
        // A piece that was given twice is drawn once.
        drawWalls(cutWalls.stream()
                .flatMap(pieces -> runs(pieces, piece -> wallPieces.remove(piece) ? wallOn(piece) : null).stream())
                .toList());
    }

    /** The two faces of a slanted wall of no thickness are cut alike, or rounding would pass one through the other. */
    private void drawWalls(List<Run> runs) {
        Set<Edge> starting = new HashSet<>();
        Set<Edge> ending = new HashSet<>();
        for (Run run : runs) {
            ending.add(run.pieces.get(0).reversed());
            starting.add(run.pieces.get(run.pieces.size() - 1).reversed());
        }
        for (Run run : runs) {
            int from = 0;
            for (int i = 1; i < run.pieces.size(); i++) {
                Edge piece = run.pieces.get(i);
                boolean slanted = piece.dx() != 0 && piece.dy() != 0;
                if (slanted && (starting.contains(piece) || ending.contains(run.pieces.get(i - 1)))) {
                    lines.add(run.line(from, i));
                    from = i;
                }
            }
            lines.add(run.line(from, run.pieces.size()));
        }
    }

    /** A fence or a trigger across one sector bounds nothing, so it does no harm inside solid ground. */
    private static boolean isBorder(Line line) {
        return line.front() != line.back();
    }

    private void addPaint(Line line, List<Edge> pieces) {
        pieces.forEach(piece -> paint.add(piece, line.front() - line.back()));
        if (line.hasBack()) {
            joinedTo[group(line.back())] = group(line.front());
        }
    }

    private void raiseFloorOpenness(Edge wall) {
        int sector = sectorRightOf(wall);
        if (sector != Sector.NONE) {
            int group = group(sector);
            floorOpenness[group] = Math.max(floorOpenness[group], openness.rightOf(wall));
        }
    }

    private @Nullable Line wallOn(Edge piece) {
        int sector = sectorRightOf(piece);
        return sector != Sector.NONE && isOpenOnRight(piece, sector) ? piece.line(sector, Sector.NONE, false, 0) : null;
    }

    private int sectorRightOf(Edge piece) {
        int sector = paint.rightOf(piece) - 1;
        if (sector < Sector.NONE || sector >= joinedTo.length) {
            throw new IllegalArgumentException("the lines at " + piece.start() + " are too close to tell apart");
        }
        return sector;
    }

    private boolean isOpenOnRight(Edge piece, int sector) {
        return openness.rightOf(piece) >= floorOpenness[group(sector)];
    }

    /** Pieces that have no sides are left out. */
    private static List<Run> runs(List<Edge> pieces, Function<Edge, @Nullable Line> sidesOf) {
        List<Run> runs = new ArrayList<>();
        int front = Sector.NONE;
        for (Edge piece : pieces) {
            Line sides = sidesOf.apply(piece);
            if (sides != null) {
                if (sides.front() != front) {
                    runs.add(new Run(sides, new ArrayList<>()));
                }
                runs.get(runs.size() - 1).pieces.add(piece);
            }
            front = sides == null ? Sector.NONE : sides.front();
        }
        return runs;
    }

    private int group(int sector) {
        int group = sector;
        while (joinedTo[group] != group) {
            joinedTo[group] = joinedTo[joinedTo[group]];
            group = joinedTo[group];
        }
        return group;
    }
}
