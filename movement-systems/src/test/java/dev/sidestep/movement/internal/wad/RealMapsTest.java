package dev.sidestep.movement.internal.wad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.RandomPlayers;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Plays every map of every WAD in the folder that a system property names, under both rule sets. */
@EnabledIfSystemProperty(named = RealMapsTest.FOLDER_PROPERTY, matches = ".+")
class RealMapsTest {
    static final String FOLDER_PROPERTY = "sidestep.doom.wads";

    private static final int BOTS = 8;
    private static final int TICKS = Integer.getInteger("sidestep.doom.wadTicks", 600);
    private static final int TICKS_BETWEEN_LOOKS = 20;

    @TestFactory
    List<DynamicTest> botsPlayEveryMap() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of(System.getProperty(FOLDER_PROPERTY)))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".wad"))
                    .sorted()
                    .toList()) {
                WadFile wad = WadFile.read(file);
                for (String name : wad.mapNames()) {
                    String title = file.getFileName() + " " + name;
                    tests.add(DynamicTest.dynamicTest(
                            title, () -> check(title, wad.map(name).level())));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static void check(String title, Level level) {
        List<Line2D> walls = level.lines().stream()
                .filter(line -> !line.hasBack())
                .map(RealMapsTest::segment)
                .toList();
        for (List<Point2D> path : paths(ArenaRules.builder(level).build(), 60)) {
            assertMoves(title + ", arena rules", path);
            assertCrossesNoWall(title, path, walls);
            assertEnclosed(title, path.get(0), walls);
            assertEnclosed(title, path.get(TICKS), walls);
        }

        MovementRules doom = DoomRules.builder(level).build();
        List<List<Point2D>> paths = paths(doom, DoomRules.TICK_RATE_HZ);
        paths.forEach(path -> assertMoves(title + ", Doom rules", path));
        assertThat(paths(MovementRules.fromBytes(doom.toBytes()), DoomRules.TICK_RATE_HZ)
                        .equals(paths))
                .as("%s plays the same from bytes", title)
                .isTrue();
    }

    private static void assertMoves(String title, List<Point2D> path) {
        assertThat(path.stream().mapToDouble(path.get(0)::distance).max().orElseThrow())
                .as("%s: how far the bot from %s got", title, path.get(0))
                .isGreaterThan(16);
    }

    /** Judged with the JDK's geometry alone, not with the collision code that is on trial. */
    private static void assertCrossesNoWall(String title, List<Point2D> path, List<Line2D> walls) {
        for (int from = 0; from < TICKS; from += TICKS_BETWEEN_LOOKS) {
            List<Line2D> moves = IntStream.range(from, Math.min(TICKS, from + TICKS_BETWEEN_LOOKS))
                    .<Line2D>mapToObj(tick -> new Line2D.Double(path.get(tick), path.get(tick + 1)))
                    .filter(move -> !move.getP1().equals(move.getP2()))
                    .toList();
            Point2D start = path.get(from);
            double reach = moves.stream()
                    .mapToDouble(move -> start.distanceSq(move.getP2()))
                    .max()
                    .orElse(0);
            for (Line2D wall : walls) {
                if (wall.ptSegDistSq(start) <= reach) {
                    assertThat(moves.stream()
                                    .filter(wall::intersectsLine)
                                    .map(Line2D::getP1)
                                    .findFirst())
                            .as("%s: where a bot went through a wall", title)
                            .isEmpty();
                }
            }
        }
    }

    /** Catches a bot that left through a gap: inside a level the nearest wall shows its front in most directions. */
    private static void assertEnclosed(String title, Point2D place, List<Line2D> walls) {
        int fronts = 0;
        for (double radians : new double[] {0.1, 1.3, 2.6, 3.8, 5.1}) {
            double dx = Math.cos(radians);
            double dy = Math.sin(radians);
            Line2D ray = new Line2D.Double(place, new Point2D.Double(place.getX() + 1e5 * dx, place.getY() + 1e5 * dy));
            fronts += walls.stream()
                    .filter(ray::intersectsLine)
                    .min(Comparator.comparingDouble(
                            wall -> wall.ptLineDist(place) / (wall.ptLineDist(place) + wall.ptLineDist(ray.getP2()))))
                    .map(wall -> wall.relativeCCW(place) > 0 ? 1 : 0)
                    .orElse(0);
        }
        assertThat(fronts).as("%s: walls that face %s", title, place).isGreaterThan(2);
    }

    private static List<List<Point2D>> paths(MovementRules rules, int tickRateHz) {
        Simulation simulation = Simulation.create(
                Game.builder().tickRateHz(tickRateHz).module(rules).build());
        int count = Math.max(BOTS, rules.level().spawnPoints().size());
        RandomPlayers bots = new RandomPlayers(rules, simulation, count, 1);
        List<List<Point2D>> paths =
                Stream.<List<Point2D>>generate(ArrayList::new).limit(count).toList();
        for (int tick = 0; tick <= TICKS; tick++) {
            for (int i = 0; i < count; i++) {
                long bot = bots.entity(i);
                paths.get(i).add(point(simulation.get(bot, Movement.X), simulation.get(bot, Movement.Y)));
            }
            bots.play(1);
        }
        return paths;
    }

    private static Line2D segment(Line line) {
        return new Line2D.Double(point(line.startX(), line.startY()), point(line.endX(), line.endY()));
    }

    private static Point2D point(int x, int y) {
        return new Point2D.Double(Fixed.toUnits(x), Fixed.toUnits(y));
    }
}
