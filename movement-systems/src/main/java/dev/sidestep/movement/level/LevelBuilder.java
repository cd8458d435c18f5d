package dev.sidestep.movement.level;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws a level as a plan, in units. Each shape is painted over those before it: rooms that touch or overlap are
 * joined, and a wall is left wherever a room meets nothing.
 *
 * <pre>{@code
 * Level level = Level.builder()
 *         .room(0, 256, Outline.regular(8, 0, 0, 512))
 *         .platform(16, Outline.rectangle(-64, -64, 64, 64))
 *         .pillar(Outline.regular(6, 256, 0, 32))
 *         .spawnPoint(-256, 0, 0)
 *         .build();
 * }</pre>
 *
 * Every refusal is an {@link IllegalArgumentException} that names the place. Not thread-safe.
 */
public final class LevelBuilder {
    private record Corner(int sector, Point point) {}

    private final Plan plan = new Plan();
    private final List<Sector> sectors = new ArrayList<>();
    private final List<Line> looseWalls = new ArrayList<>();
    private final List<Thing> things = new ArrayList<>();
    private final List<SpawnPoint> spawnPoints = new ArrayList<>();

    LevelBuilder() {}

    /** Paints a sector with a floor and a ceiling. Sectors are numbered from 0 in the order they are painted. */
    public LevelBuilder room(double floor, double ceiling, Outline outline) {
        Point place = outline.edges().get(0).start();
        if (!Point.inRange(floor) || !Point.inRange(ceiling) || ceiling < floor) {
            throw new IllegalArgumentException("the sector at " + place + " has floor " + floor + " and ceiling "
                    + ceiling + ": heights run from -32768 to 32767, with the ceiling above the floor");
        }
        plan.paint(outline, sectors.size());
        sectors.add(new Sector(Fixed.of(floor), Fixed.of(ceiling)));
        return this;
    }

    /** Paints a sector inside a room, with that room's ceiling: a step, a ledge or a pit. */
    public LevelBuilder platform(double floor, Outline outline) {
        for (Edge edge : outline.edges()) {
            int under = plan.sectorAt(edge.justRight());
            if (under != Sector.NONE) {
                return room(floor, Fixed.toUnits(sectors.get(under).ceiling()), outline);
            }
        }
        throw new IllegalArgumentException(
                "the platform at " + outline.edges().get(0).start() + " is not in any room");
    }

    /** Paints solid rock, which leaves walls around it. */
    public LevelBuilder pillar(Outline outline) {
        plan.paint(outline, Sector.NONE);
        return this;
    }

    /**
     * Adds walls by hand along the path x0, y0, x1, y1 and so on, with the room on their right. They are not cut where
     * they meet other lines, and together they must form closed loops: anticlockwise for an obstacle.
     */
    public LevelBuilder walls(double... path) {
        if (path.length < 4 || path.length % 2 != 0) {
            throw new IllegalArgumentException(
                    "walls take two or more pairs of coordinates, not " + path.length + " numbers");
        }
        for (int i = 2; i < path.length; i += 2) {
            Edge edge = edge(path[i - 2], path[i - 1], path[i], path[i + 1]);
            int front = plan.sectorAt(edge.justRight());
            if (front == Sector.NONE) {
                throw new IllegalArgumentException("the wall from " + edge.start() + " has no room on its right");
            }
            looseWalls.add(Plan.line(edge, front, Sector.NONE, false, 0));
        }
        return this;
    }

    /** Adds a line that stops bodies at any height, but not rays. */
    public LevelBuilder fence(double x0, double y0, double x1, double y1) {
        plan.mark(edge(x0, y0, x1, y1), true, 0);
        return this;
    }

    /**
     * Adds a line whose crossing is an event. Its front is on the right. It becomes several lines where it meets others,
     * so tell triggers apart by {@code special}, which must not be 0.
     */
    public LevelBuilder trigger(int special, double x0, double y0, double x1, double y1) {
        Edge edge = edge(x0, y0, x1, y1);
        if (special == 0) {
            throw new IllegalArgumentException("the trigger at " + edge.start() + " needs a special other than 0");
        }
        plan.mark(edge, false, special);
        return this;
    }

    /** Adds a solid post of radius up to {@value Level#MAX_THING_RADIUS_UNITS}. */
    public LevelBuilder thing(double x, double y, double radius) {
        Point point = Point.ofUnits(x, y);
        things.add(new Thing(point.x(), point.y(), (int) Math.rint(radius * Fixed.ONE)));
        return this;
    }

    /** Adds a spawn point, facing anticlockwise from east. */
    public LevelBuilder spawnPoint(double x, double y, double facingDegrees) {
        Point point = Point.ofUnits(x, y);
        spawnPoints.add(new SpawnPoint(point.x(), point.y(), Angle.ofDegrees(facingDegrees)));
        return this;
    }

    /**
     * Makes the level; the builder can go on being used.
     *
     * @throws IllegalArgumentException if a sector is not closed, a spawn point is outside, or a limit of {@link Level}
     *     is passed
     */
    public Level build() {
        List<Line> lines = new ArrayList<>(plan.lines());
        lines.addAll(looseWalls);
        refuseGaps(lines);
        for (SpawnPoint spawn : spawnPoints) {
            Point point = new Point(spawn.x(), spawn.y());
            if (plan.sectorAt(point) == Sector.NONE) {
                throw new IllegalArgumentException("the spawn point at " + point + " is not in any room");
            }
        }
        return Level.ofParts(sectors, lines, things, spawnPoints);
    }

    private static Edge edge(double x0, double y0, double x1, double y1) {
        Edge edge = new Edge(Point.ofUnits(x0, y0), Point.ofUnits(x1, y1));
        if (edge.length() <= Edge.TOLERANCE) {
            throw new IllegalArgumentException("the line at " + edge.start() + " has no length");
        }
        return edge;
    }

    /** A sector is closed when as many of its sides leave each corner as arrive there. */
    private static void refuseGaps(List<Line> lines) {
        Map<Corner, Integer> balance = new LinkedHashMap<>();
        for (Line line : lines) {
            Edge edge = Plan.edgeOf(line);
            count(balance, line.front(), edge);
            if (line.hasBack()) {
                count(balance, line.back(), edge.reversed());
            }
        }
        balance.forEach((corner, leaving) -> {
            if (leaving != 0) {
                throw new IllegalArgumentException("sector " + corner.sector + " is not closed at " + corner.point);
            }
        });
    }

    private static void count(Map<Corner, Integer> balance, int sector, Edge side) {
        balance.merge(new Corner(sector, side.start()), 1, Integer::sum);
        balance.merge(new Corner(sector, side.end()), -1, Integer::sum);
    }
}
