package dev.sidestep.movement.internal.spatial;

import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Invisible walls that close the gaps in a map file's outer walls. Once the walls form loops, a body that never passes
 * through a wall never leaves the level.
 */
final class GapClosers {
    /** The most gaps that are closed. A level with more is refused. */
    static final int MAX_GAPS = 1024;

    private record Corner(int x, int y, int sector) {
        long manhattanDistanceTo(Corner other) {
            return Math.abs((long) other.x - x) + Math.abs((long) other.y - y);
        }
    }

    private GapClosers() {}

    /** Joins each loose end of a wall to the nearest loose start. */
    static List<Line> of(List<Line> lines) {
        // A tree, because the coordinates may have been chosen to collide in a hash table.
        Map<Corner, Integer> leaving =
                new TreeMap<>(Comparator.comparingInt(Corner::x).thenComparingInt(Corner::y));
        for (Line line : lines) {
            if (!line.hasBack()) {
                leaving.merge(new Corner(line.startX(), line.startY(), line.front()), 1, Integer::sum);
                leaving.merge(new Corner(line.endX(), line.endY(), line.front()), -1, Integer::sum);
            }
        }
        List<Corner> starts = new ArrayList<>();
        List<Corner> ends = new ArrayList<>();
        leaving.forEach((corner, surplus) -> {
            for (int i = 0; i < Math.abs(surplus); i++) {
                (surplus > 0 ? starts : ends).add(corner);
            }
        });
        if (ends.size() > MAX_GAPS) {
            throw new IllegalArgumentException("the level's walls have " + ends.size() + " gaps, the first at ("
                    + (ends.get(0).x >> 16) + ", " + (ends.get(0).y >> 16) + "); the limit is " + MAX_GAPS);
        }
        List<Line> walls = new ArrayList<>();
        for (Corner end : ends) {
            Corner start = starts.stream()
                    .min(Comparator.comparingLong(end::manhattanDistanceTo))
                    .orElseThrow();
            starts.remove(start);
            walls.add(LevelParts.line(end.x, end.y, start.x, start.y, end.sector, Sector.NONE, false, false, 0));
        }
        return walls;
    }
}
