package dev.sidestep.movement.level;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.Facade;
import dev.sidestep.movement.internal.LevelAccess;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.plan.ClosureChecks;
import dev.sidestep.movement.internal.plan.Edge;
import dev.sidestep.movement.internal.plan.Plan;
import dev.sidestep.movement.internal.plan.PlanLine;
import dev.sidestep.movement.internal.plan.Point;
import dev.sidestep.movement.internal.plan.WallCarver;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The geometry of a game: x grows east, y north and z up. It is built of either sectors or {@link Mesh meshes}, and both
 * kinds can have {@link Volume volumes} and {@link MovingPart moving parts}.
 *
 * <p> Immutable, so any number of simulations and threads can
 * share one. Sectors and lines are numbered by their place in their lists.
 *
 * <p>A level has at most 131,072 sectors, 524,288 lines, 65,536 things and 4,096 spawn points, and the widths and heights
 * of its lines add up to at most 67,108,864 units. It has at most 2,000,000 triangles, 4,096 volumes and 128 moving parts. That bounds the time and memory that indexing takes, wherever the level
 * came from.
 */
public final class Level {
    private final List<Sector> sectors;
    private final List<Line> lines;
    private final List<Thing> things;
    private final List<SpawnPoint> spawnPoints;
    private final Content3d content3d;
    private final @Nullable Object attachment;

    /**
     * Takes the parts as they are. From a map file, sectors need not be closed, and lines may cross, overlap or have no
     * length.
     *
     * @param attachment immutable data of the file's own, such as its indexes
     */
    Level(
            List<Sector> sectors,
            List<Line> lines,
            List<Thing> things,
            List<SpawnPoint> spawnPoints,
            Content3d content3d,
            @Nullable Object attachment) {
        boolean hasPlan = !(sectors.isEmpty() && lines.isEmpty() && things.isEmpty());
        if (hasPlan && content3d.hasSolidMesh()) {
            throw new IllegalArgumentException("a level is built of either sectors or solid meshes, not both");
        }
        int least = content3d.hasSolidMesh() ? 0 : 1;
        this.content3d = content3d;
        this.sectors = LevelChecks.counted("sectors", sectors, least, Limits.MAX_SECTORS);
        this.lines = LevelChecks.counted("lines", lines, least, Limits.MAX_LINES);
        this.things = LevelChecks.counted("solid things", things, 0, Limits.MAX_THINGS);
        this.spawnPoints = LevelChecks.counted("spawn points", spawnPoints, 0, Limits.MAX_SPAWN_POINTS);
        this.attachment = attachment;
        LevelChecks.checkLines(this.lines, sectors.size());
        LevelChecks.checkThings(this.things);
    }

    /** Starts on an empty plan. */
    public static Builder builder() {
        return new Builder();
    }

    @Nullable
    Object attachment() {
        return attachment;
    }

    Content3d content3d() {
        return content3d;
    }

    /** The rooms, steps and pits; at least one, or none in a level of meshes. Like the other lists, it cannot be changed. */
    public List<Sector> sectors() {
        return sectors;
    }

    /** The walls and the borders between sectors; at least one, or none in a level of meshes. */
    public List<Line> lines() {
        return lines;
    }

    /** The posts that stop bodies and rays; possibly none. */
    public List<Thing> things() {
        return things;
    }

    /** The triangles that do not move. In a level of sectors, none is solid. */
    public List<Mesh> meshes() {
        return content3d.meshes();
    }

    /** The trigger volumes; possibly none. */
    public List<Volume> volumes() {
        return content3d.volumes();
    }

    /** The lifts, doors and platforms; possibly none. */
    public List<MovingPart> movingParts() {
        return content3d.movingParts();
    }

    /** Where bodies can start; possibly nowhere. */
    public List<SpawnPoint> spawnPoints() {
        return spawnPoints;
    }

    /** Levels are equal when their parts are, and any indexes that came from a map file. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Level that
                && sectors.equals(that.sectors)
                && lines.equals(that.lines)
                && things.equals(that.things)
                && spawnPoints.equals(that.spawnPoints)
                && content3d.equals(that.content3d)
                && Objects.equals(attachment, that.attachment);
    }

    @Override
    public int hashCode() {
        return Objects.hash(sectors, lines, things, spawnPoints);
    }

    @Override
    public String toString() {
        if (sectors.isEmpty()) {
            return "Level of " + meshes().stream().mapToInt(Mesh::triangleCount).sum() + " triangles and "
                    + spawnPoints.size() + " spawn points";
        }
        return "Level of " + sectors.size() + " sectors, " + lines.size() + " lines, " + things.size() + " things and "
                + spawnPoints.size() + " spawn points";
    }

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
     * <p>A level of meshes has {@link #mesh} in place of the plan. Every refusal is an {@link IllegalArgumentException} that names the place. Not thread-safe.
     */
    public static final class Builder
            extends Facade<LevelAccess<Level, Sector, Line, Thing, SpawnPoint, Mesh, Volume, MovingPart>> {
        private final Plan plan = new Plan();
        private final List<Sector> sectors = new ArrayList<>();
        private final List<PlanLine> walls = new ArrayList<>();
        private final List<Thing> things = new ArrayList<>();
        private final List<SpawnPoint> spawnPoints = new ArrayList<>();

        private final List<Mesh> meshes = new ArrayList<>();
        private final List<Volume> volumes = new ArrayList<>();
        private final List<MovingPart> movingParts = new ArrayList<>();

        private Builder() {
            super(new PackageAccess());
        }

        /** Paints a sector with a floor and a ceiling. Sectors are numbered from 0 in the order they are painted. */
        public Builder room(double floor, double ceiling, Outline outline) {
            Point place = outline.polygon.edges().get(0).start();
            if (!Point.inRange(floor) || !Point.inRange(ceiling) || ceiling < floor) {
                throw new IllegalArgumentException("the sector at " + place + " has floor " + floor + " and ceiling "
                        + ceiling + ": heights run from -32768 to 32767, with the ceiling above the floor");
            }
            plan.paint(outline.polygon, sectors.size());
            sectors.add(new Sector(Fixed.of(floor), Fixed.of(ceiling)));
            return this;
        }

        /** Paints a sector inside a room, with that room's ceiling: a step, a ledge or a pit. */
        public Builder platform(double floor, Outline outline) {
            for (Edge edge : outline.polygon.edges()) {
                int under = plan.sectorAt(edge.justRight());
                if (under != Sector.NONE) {
                    return room(floor, Fixed.toUnits(sectors.get(under).ceiling()), outline);
                }
            }
            throw new IllegalArgumentException(
                    "the platform at " + outline.polygon.edges().get(0).start() + " is not in any room");
        }

        /** Paints solid rock, which leaves walls around it. */
        public Builder pillar(Outline outline) {
            plan.paint(outline.polygon, Sector.NONE);
            return this;
        }

        /**
         * Adds walls by hand along the path x0, y0, x1, y1 and so on, with the room on their right and solid rock on their
         * left. Together they must form closed loops: anticlockwise for an obstacle, clockwise to shut out the rest of the
         * room, or there and back for a wall of no thickness. They stand on the finished plan, so nothing paints over them.
         */
        public Builder walls(double... path) {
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
                walls.add(new PlanLine(edge, front, Sector.NONE, false, 0));
            }
            return this;
        }

        /** Adds a line that stops bodies at any height, but not rays. */
        public Builder fence(double x0, double y0, double x1, double y1) {
            plan.mark(edge(x0, y0, x1, y1), true, 0);
            return this;
        }

        /**
         * Adds a line whose crossing is an event. Its front is on the right. It becomes several lines where it meets others,
         * so tell triggers apart by {@link Line#trigger}, which is {@code number} and must not be 0.
         */
        public Builder trigger(int number, double x0, double y0, double x1, double y1) {
            Edge edge = edge(x0, y0, x1, y1);
            if (number == 0) {
                throw new IllegalArgumentException("the trigger at " + edge.start() + " needs a number other than 0");
            }
            plan.mark(edge, false, number);
            return this;
        }

        /** Adds a solid post of radius up to 128 units. */
        public Builder thing(double x, double y, double radius) {
            Point point = Point.ofUnits(x, y);
            things.add(new Thing(point.x(), point.y(), (int) Math.rint(radius * Fixed.ONE)));
            return this;
        }

        /** Adds a spawn point, facing anticlockwise from east. */
        public Builder spawnPoint(double x, double y, double yawDegrees) {
            Point point = Point.ofUnits(x, y);
            spawnPoints.add(SpawnPoint.ofFixed(point.x(), point.y(), Angle.ofDegrees(yawDegrees)));
            return this;
        }

        /** The same at a height, which picks one of the floors that lie over each other. */
        public Builder spawnPoint(double x, double y, double z, double yawDegrees) {
            LevelChecks.checkInRange("a spawn point", x, y, z);
            spawnPoints.add(SpawnPoint.ofFixed(Fixed.of(x), Fixed.of(y), Fixed.of(z), Angle.ofDegrees(yawDegrees)));
            return this;
        }

        /** Adds triangles. A level that has solid ones has no sectors, lines or things. */
        public Builder mesh(Mesh mesh) {
            meshes.add(mesh);
            return this;
        }

        /**
         * Adds a trigger volume by its centre, its sizes of up to 30,000 units, and its turn anticlockwise. Volumes are
         * numbered from 0 in the order they are added.
         */
        public Builder volume(
                String name,
                double x,
                double y,
                double z,
                double sizeX,
                double sizeY,
                double sizeZ,
                double yawDegrees) {
            LevelChecks.checkInRange("volume " + LevelChecks.checkName(name), x, y, z);
            LevelChecks.checkInRange("the size of volume " + name, sizeX, sizeY, sizeZ);
            volumes.add(new Volume(
                    name,
                    Fixed.of(x),
                    Fixed.of(y),
                    Fixed.of(z),
                    Fixed.of(sizeX),
                    Fixed.of(sizeY),
                    Fixed.of(sizeZ),
                    Angle.ofDegrees(yawDegrees)));
            return this;
        }

        /** Adds a lift, a door or a platform. */
        public Builder movingPart(MovingPart part) {
            movingParts.add(part);
            return this;
        }

        /**
         * Makes the level; the builder can go on being used.
         *
         * @throws IllegalArgumentException if a sector is not closed, a spawn point is outside or in something
         *     solid, or a limit is passed
         */
        public Level build() {
            ClosureChecks.refuseLooseEnds(walls);
            WallCarver carver = new WallCarver(
                    plan.lines(),
                    sectors.size(),
                    walls.stream().map(PlanLine::edge).toList());
            List<PlanLine> lines = carver.lines().stream()
                    .flatMap(line -> line.shortened().stream())
                    .toList();
            ClosureChecks.refuseGaps(lines);
            Content3d content3d = new Content3d(meshes, volumes, movingParts);
            if (!content3d.hasSolidMesh()) {
                spawnPoints.forEach(spawn -> checkSpawnPoint(new Point(spawn.x(), spawn.y()), carver));
            }
            return new Level(
                    sectors, lines.stream().map(Builder::toLine).toList(), things, spawnPoints, content3d, null);
        }

        private static Line toLine(PlanLine line) {
            Point start = line.edge().start();
            Point end = line.edge().end();
            return new Line(
                    start.x(),
                    start.y(),
                    end.x(),
                    end.y(),
                    line.front(),
                    line.back(),
                    line.impassable(),
                    line.hasBack(),
                    line.trigger());
        }

        private void checkSpawnPoint(Point point, WallCarver carver) {
            int sector = plan.sectorAt(point);
            String fault;
            if (sector == Sector.NONE) {
                fault = "is not in any room";
            } else if (carver.hides(point, sector)) {
                fault = "is not in any room: it is behind hand-made walls, which are solid on their left";
            } else if (sectors.get(sector).ceiling() <= sectors.get(sector).floor()) {
                fault = "is in sector " + sector + ", which has no height";
            } else {
                return;
            }
            throw new IllegalArgumentException("the spawn point at " + point + " " + fault);
        }

        private static Edge edge(double x0, double y0, double x1, double y1) {
            Edge edge = new Edge(Point.ofUnits(x0, y0), Point.ofUnits(x1, y1));
            if (edge.length() <= Edge.TOLERANCE) {
                throw new IllegalArgumentException("the line at " + edge.start() + " has no length");
            }
            return edge;
        }
    }
}
