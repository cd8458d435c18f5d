package dev.sidestep.movement.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds built levels to a model that only asks, point by point, which polygons a point is in. */
class PaintingModelTest {
    private static final double NEAR_UNITS = 0.25;

    /** Its slit runs from the fifth corner to the sixth. */
    private static final double[] FRAME = {0, 0, 4, 0, 4, 4, 0, 4, 0, 1, 1, 1, 1, 3, 3, 3, 3, 1, 0, 1};

    /** Corners lie on a coarse grid, so that edges often overlap and meet at corners. The grid is then turned. */
    private static final class Model {
        final SplittableRandom random;
        final AffineTransform grid;
        final Level.Builder builder = Level.builder();
        final List<Path2D> painted = new ArrayList<>();
        final List<Integer> sectors = new ArrayList<>();
        final List<Path2D> obstacles = new ArrayList<>();
        final List<Line2D> edges = new ArrayList<>();
        final List<Line2D> thinWalls = new ArrayList<>();
        int sectorCount;

        Model(long seed) {
            random = new SplittableRandom(seed);
            grid = AffineTransform.getRotateInstance(random.nextBoolean() ? 0 : random.nextDouble(7));
            int spacingUnits = random.nextInt(8) == 0 ? 1500 : 32;
            grid.scale(spacingUnits, spacingUnits);
            room(placed(-1, -1, 9, -1, 9, 9, -1, 9));
        }

        void room(double[] corners) {
            builder.room(sectorCount, 128, Outline.of(corners));
            painted.add(path(corners));
            sectors.add(sectorCount++);
        }

        void pillar(double[] corners) {
            builder.pillar(Outline.of(corners));
            painted.add(path(corners));
            sectors.add(Sector.NONE);
        }

        void walls(double[] corners) {
            double[] loop = new double[corners.length + 2];
            for (int i = 0; i < loop.length; i++) {
                loop[i] = corners[i % corners.length];
            }
            builder.walls(loop);
            obstacles.add(path(corners));
            if (corners.length == FRAME.length) {
                thinWalls.add(new Line2D.Double(corners[8], corners[9], corners[10], corners[11]));
            }
        }

        void thinWall() {
            double[] ends = placed(random.nextInt(4), random.nextInt(9), random.nextInt(4, 9), random.nextInt(9));
            builder.walls(ends[0], ends[1], ends[2], ends[3], ends[0], ends[1]);
            thinWalls.add(new Line2D.Double(ends[0], ends[1], ends[2], ends[3]));
        }

        boolean isOnThinWall(Line line, double along) {
            return thinWalls.stream().anyMatch(wall -> wall.ptSegDist(beside(line, along, 0)) < NEAR_UNITS);
        }

        /** Anticlockwise: a box, a triangle, or a frame whose hole is reached by a slit. */
        double[] shape() {
            int x = random.nextInt(5);
            int y = random.nextInt(5);
            int east = x + random.nextInt(1, 5);
            int north = y + random.nextInt(1, 5);
            return switch (random.nextInt(5)) {
                case 0, 1 -> placed(x, y, east, y, east, north, x, north);
                case 2, 3 -> placed(x, y, east, y, random.nextInt(9), north);
                default -> {
                    double[] frame = FRAME.clone();
                    AffineTransform.getTranslateInstance(x, y).transform(frame, 0, frame, 0, frame.length / 2);
                    yield placed(frame);
                }
            };
        }

        double[] placed(double... corners) {
            grid.transform(corners, 0, corners, 0, corners.length / 2);
            return corners;
        }

        Path2D path(double[] corners) {
            Path2D path = new Path2D.Double();
            path.moveTo(corners[0], corners[1]);
            for (int i = 0; i < corners.length; i += 2) {
                int next = (i + 2) % corners.length;
                path.lineTo(corners[next], corners[next + 1]);
                edges.add(new Line2D.Double(corners[i], corners[i + 1], corners[next], corners[next + 1]));
            }
            return path;
        }

        int sectorAt(Point2D point) {
            int sector = Sector.NONE;
            for (int i = 0; i < painted.size(); i++) {
                sector = painted.get(i).contains(point) ? sectors.get(i) : sector;
            }
            return obstacles.stream().anyMatch(obstacle -> obstacle.contains(point)) ? Sector.NONE : sector;
        }

        boolean isClearOfEdges(Point2D point) {
            return edges.stream().allMatch(edge -> edge.ptSegDist(point) > NEAR_UNITS);
        }

        Point2D anyPoint() {
            return grid.transform(new Point2D.Double(random.nextDouble(-2, 10), random.nextDouble(-2, 10)), null);
        }
    }

    @Property(seed = "12", tries = 300)
    void everyPointAndEverySideOfALineIsInTheSectorThatWasPaintedThere(@ForAll long seed) {
        Model model = painting(seed);
        Level level = model.builder.build();
        MovementRules rules = ArenaRules.builder(level).build();

        for (int i = 0; i < 200; i++) {
            Point2D point = model.anyPoint();
            if (model.isClearOfEdges(point)) {
                assertThat(rules.sectorAt(Fixed.of(point.getX()), Fixed.of(point.getY())))
                        .as("sector at %s", point)
                        .isEqualTo(model.sectorAt(point));
            }
        }
        for (Line line : level.lines()) {
            assertThat(LevelBuilderTest.edgeOf(line).length()).isLessThanOrEqualTo(Fixed.of(8192.001));
            double along = model.random.nextDouble(0.1, 0.9);
            assertSide(model, line, along, 1.01 * NEAR_UNITS, line.front());
            if (line.hasBack() || !model.isOnThinWall(line, along)) {
                assertSide(model, line, along, -1.01 * NEAR_UNITS, line.back());
            }
        }
    }

    @Property(seed = "13", tries = 200)
    void aSpawnPointIsAcceptedOnlyOnOpenFloor(@ForAll long seed) {
        Model model = painting(seed);
        Point2D point = model.anyPoint();
        model.builder.spawnPoint(point.getX(), point.getY(), 0);

        if (model.sectorAt(point) == Sector.NONE) {
            assertThatIllegalArgumentException()
                    .isThrownBy(model.builder::build)
                    .withMessageContaining("is not in any room");
        } else {
            assertThat(model.builder.build().spawnPoints()).hasSize(1);
        }
    }

    /** Pillars come last, since a wall is refused at once if it has no room on its right. */
    private static Model painting(long seed) {
        Model model = new Model(seed);
        for (int i = model.random.nextInt(1, 8); i > 0; i--) {
            switch (model.random.nextInt(6)) {
                case 0, 1 -> model.walls(model.shape());
                case 2 -> model.thinWall();
                default -> model.room(model.shape());
            }
        }
        for (int i = model.random.nextInt(4); i > 0; i--) {
            if (model.random.nextBoolean()) {
                model.pillar(model.shape());
            } else {
                model.room(model.shape());
            }
        }
        return model;
    }

    private static void assertSide(Model model, Line line, double along, double unitsToRight, int sector) {
        Point2D point = beside(line, along, unitsToRight);
        if (model.isClearOfEdges(point)) {
            assertThat(model.sectorAt(point)).as("beside %s", line).isEqualTo(sector);
        }
    }

    private static Point2D beside(Line line, double along, double unitsToRight) {
        double dx = Fixed.toUnits(line.endX()) - Fixed.toUnits(line.startX());
        double dy = Fixed.toUnits(line.endY()) - Fixed.toUnits(line.startY());
        double aside = unitsToRight / Math.hypot(dx, dy);
        return new Point2D.Double(
                Fixed.toUnits(line.startX()) + along * dx + aside * dy,
                Fixed.toUnits(line.startY()) + along * dy - aside * dx);
    }
}
