package dev.sidestep.movement.level;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Limits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses the parts of a level that are unsound or past a limit, and names the place. */
final class LevelChecks {
    private record Corner(int sector, Point point) {}

    private LevelChecks() {}

    static <T> List<T> counted(String what, List<T> parts, int least, int most) {
        if (parts.size() < least || parts.size() > most) {
            throw new IllegalArgumentException(
                    "the level has " + parts.size() + " " + what + "; it needs " + least + " to " + most);
        }
        return List.copyOf(parts);
    }

    static void checkLines(List<Line> lines, int sectorCount) {
        long total = 0;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            checkSector(i, line, line.front(), sectorCount);
            if (line.hasBack()) {
                checkSector(i, line, line.back(), sectorCount);
            }
            total += Math.abs((long) line.endX() - line.startX()) + Math.abs((long) line.endY() - line.startY());
        }
        if (total >> Fixed.FRACTION_BITS > Limits.MAX_TOTAL_LINE_UNITS) {
            throw new IllegalArgumentException("the level's lines add up to " + (total >> Fixed.FRACTION_BITS)
                    + " units; the limit is " + Limits.MAX_TOTAL_LINE_UNITS);
        }
    }

    private static void checkSector(int number, Line line, int sector, int sectorCount) {
        if (sector < 0 || sector >= sectorCount) {
            throw new IllegalArgumentException("line " + number + " at " + Level.place(line.startX(), line.startY())
                    + " names sector " + sector + ", but the sectors are 0 to " + (sectorCount - 1));
        }
    }

    static void checkThings(List<Thing> things) {
        for (Thing thing : things) {
            if (thing.radius() <= 0 || thing.radius() > Limits.MAX_THING_RADIUS_UNITS * Fixed.ONE) {
                throw new IllegalArgumentException("the thing at " + Level.place(thing.x(), thing.y()) + " has radius "
                        + Level.units(thing.radius()) + "; it must be above 0 and at most "
                        + Limits.MAX_THING_RADIUS_UNITS);
            }
        }
    }

    /** A loop may pass through many sectors, so only its corners are counted. */
    static void refuseLooseEnds(List<Line> walls) {
        Map<Point, Integer> balance = new HashMap<>();
        for (Line wall : walls) {
            balance.merge(Edge.of(wall).start(), 1, Integer::sum);
            balance.merge(Edge.of(wall).end(), -1, Integer::sum);
        }
        for (Line wall : walls) {
            Point start = Edge.of(wall).start();
            if (balance.getOrDefault(start, 0) != 0) {
                throw notClosed(new Corner(wall.front(), start));
            }
        }
    }

    /** A sector is closed when as many of its sides leave each corner as arrive there. */
    static void refuseGaps(List<Line> lines) {
        Map<Corner, Integer> balance = new LinkedHashMap<>();
        for (Line line : lines) {
            Edge edge = Edge.of(line);
            count(balance, line.front(), edge);
            if (line.hasBack()) {
                count(balance, line.back(), edge.reversed());
            }
        }
        balance.forEach((corner, leaving) -> {
            if (leaving != 0) {
                throw notClosed(corner);
            }
        });
    }

    private static IllegalArgumentException notClosed(Corner corner) {
        return new IllegalArgumentException("sector " + corner.sector + " is not closed at " + corner.point);
    }

    private static void count(Map<Corner, Integer> balance, int sector, Edge side) {
        balance.merge(new Corner(sector, side.start()), 1, Integer::sum);
        balance.merge(new Corner(sector, side.end()), -1, Integer::sum);
    }
}
