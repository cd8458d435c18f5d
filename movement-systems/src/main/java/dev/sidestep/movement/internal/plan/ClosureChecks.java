package dev.sidestep.movement.internal.plan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses lines that do not form closed loops, and names the place. */
public final class ClosureChecks {
    private record Corner(int sector, Point point) {}

    private ClosureChecks() {}

    /** For hand-made walls. A loop of them may pass through many sectors, so corners are counted regardless of sector. */
    public static void refuseLooseEnds(List<PlanLine> walls) {
        Map<Point, Integer> balance = new HashMap<>();
        for (PlanLine wall : walls) {
            balance.merge(wall.edge().start(), 1, Integer::sum);
            balance.merge(wall.edge().end(), -1, Integer::sum);
        }
        for (PlanLine wall : walls) {
            Point start = wall.edge().start();
            if (balance.getOrDefault(start, 0) != 0) {
                throw notClosed(new Corner(wall.front(), start));
            }
        }
    }

    /** A sector is closed when as many of its sides leave each corner as arrive there. */
    public static void refuseGaps(List<PlanLine> lines) {
        Map<Corner, Integer> balance = new LinkedHashMap<>();
        for (PlanLine line : lines) {
            Edge edge = line.edge();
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
