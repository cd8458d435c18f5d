package dev.sidestep.movement.internal.plan;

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
public final class WallCarver {
    /** Pieces of one edge that follow each other and have the same sides. */
    private record Run(PlanLine sides, List<Edge> pieces) {
        PlanLine line(int fromPiece, int toPiece) {
            return sides.along(new Edge(
                    pieces.get(fromPiece).start(), pieces.get(toPiece - 1).end()));
        }
    }

    private final EdgeCutter cutter = new EdgeCutter();

    /** Its winding number at a point is the number of the painted sector, plus one. */
    private final WindingNumbers paint = new WindingNumbers();

    /** The winding number of the walls. It is one lower behind a wall than in front of it. */
    private final WindingNumbers openness = new WindingNumbers();

    /** The parent of each sector in a union-find of the sectors that are joined by open lines. */
    private final int[] joinedTo;

    /** By group of joined sectors, the least openness that is floor. Clockwise walls raise it above 0. */
    private final int[] floorOpenness;

    private final List<PlanLine> lines = new ArrayList<>();

    /** @param walls closed loops */
    public WallCarver(List<PlanLine> painted, int sectorCount, List<Edge> walls) {
        joinedTo = IntStream.range(0, sectorCount).toArray();
        floorOpenness = new int[sectorCount];
        if (walls.isEmpty()) {
            lines.addAll(painted);
        } else {
            carve(painted, walls);
        }
    }

    /** What is left of the painted lines, and then of the walls. A line is cut only where its sides change. */
    public List<PlanLine> lines() {
        return lines;
    }

    /** Whether walls have made a point of a painted sector solid. */
    public boolean hides(Point point, int sector) {
        return openness.at(point.x(), point.y()) < floorOpenness[group(sector)];
    }

    private void carve(List<PlanLine> painted, List<Edge> walls) {
        List<PlanLine> borders = painted.stream().filter(WallCarver::isBorder).toList();
        List<Edge> all = Stream.concat(borders.stream().map(PlanLine::edge), walls.stream())
                .toList();
        all.forEach(edge -> {
            cutter.snap(edge.start());
            cutter.snap(edge.end());
        });
        WindingNumbers wholeEdges = WindingNumbers.of(all);
        WindingNumbers wholeWalls = WindingNumbers.of(walls);
        List<List<Edge>> cutWalls = walls.stream()
                .map(wall -> cutter.cut(wall, wholeEdges.near(wall)))
                .toList();
        List<List<Edge>> cutLines = painted.stream()
                .map(line ->
                        isBorder(line) ? cutter.cut(line.edge(), wholeWalls.near(line.edge())) : List.of(line.edge()))
                .toList();
        Set<Edge> wallPieces = new HashSet<>();
        cutWalls.forEach(wallPieces::addAll);

        for (int i = 0; i < painted.size(); i++) {
            addPaint(painted.get(i), cutLines.get(i));
        }
        cutWalls.forEach(pieces -> pieces.forEach(piece -> openness.add(piece, 1)));
        wallPieces.forEach(this::raiseFloorOpenness);

        for (int i = 0; i < painted.size(); i++) {
            PlanLine line = painted.get(i);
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
    private static boolean isBorder(PlanLine line) {
        return line.front() != line.back();
    }

    private void addPaint(PlanLine line, List<Edge> pieces) {
        pieces.forEach(piece -> paint.add(piece, line.front() - line.back()));
        if (line.hasBack()) {
            joinedTo[group(line.back())] = group(line.front());
        }
    }

    private void raiseFloorOpenness(Edge wall) {
        int sector = sectorRightOf(wall);
        if (sector != PlanLine.NO_SECTOR) {
            int group = group(sector);
            floorOpenness[group] = Math.max(floorOpenness[group], openness.rightOf(wall));
        }
    }

    private @Nullable PlanLine wallOn(Edge piece) {
        int sector = sectorRightOf(piece);
        return sector != PlanLine.NO_SECTOR && isOpenOnRight(piece, sector)
                ? new PlanLine(piece, sector, PlanLine.NO_SECTOR, false, 0)
                : null;
    }

    private int sectorRightOf(Edge piece) {
        int sector = paint.rightOf(piece) - 1;
        if (sector < PlanLine.NO_SECTOR || sector >= joinedTo.length) {
            throw new IllegalArgumentException("the lines at " + piece.start() + " are too close to tell apart");
        }
        return sector;
    }

    private boolean isOpenOnRight(Edge piece, int sector) {
        return openness.rightOf(piece) >= floorOpenness[group(sector)];
    }

    /** Pieces that have no sides are left out. */
    private static List<Run> runs(List<Edge> pieces, Function<Edge, @Nullable PlanLine> sidesOf) {
        List<Run> runs = new ArrayList<>();
        int front = PlanLine.NO_SECTOR;
        for (Edge piece : pieces) {
            PlanLine sides = sidesOf.apply(piece);
            if (sides != null) {
                if (sides.front() != front) {
                    runs.add(new Run(sides, new ArrayList<>()));
                }
                runs.get(runs.size() - 1).pieces.add(piece);
            }
            front = sides == null ? PlanLine.NO_SECTOR : sides.front();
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
