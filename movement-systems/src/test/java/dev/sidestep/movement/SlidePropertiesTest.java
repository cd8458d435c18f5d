package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SlidePropertiesTest {
    private static final int TOP_SPEED = Fixed.of(Limits.MAX_UNITS_PER_TICK);

    /** A body with no input, so that only the slide changes its velocity. */
    private static Mover puck(Stage stage, double x, double y) {
        Mover puck = stage.spawn(x, y, 0);
        stage.simulation.remove(puck.entity, Input.class);
        return puck;
    }

    private static void shove(Mover puck, double speed, double radians) {
        puck.set(Movement.VELOCITY_X, (int) (speed * Math.cos(radians)))
                .set(Movement.VELOCITY_Y, (int) (speed * Math.sin(radians)));
    }

    private static long speedSquared(Mover mover) {
        long x = mover.get(Movement.VELOCITY_X);
        long y = mover.get(Movement.VELOCITY_Y);
        return x * x + y * y;
    }

    @Property(seed = "11", tries = 40)
    void aBodyNeverEndsInsideOrBeyondAnything(@ForAll long seed, @ForAll boolean atTheEdgeOfTheWorld) {
        Random random = new Random(seed);
        int offset = atTheEdgeOfTheWorld ? 31_950 : 0;
        Level level = RandomLevels.transformed(
                RandomLevels.generate(random).build(),
                p -> new double[] {p[0] + Fixed.of(offset), p[1] - Fixed.of(offset)},
                false);
        Stage stage = new Stage(RandomLevels.fast(level), 20);
        List<Mover> movers = List.of(
                stage.spawn(offset, -offset, 0),
                stage.spawn(offset + 40, -offset, 0),
                stage.spawn(offset, 40 - offset, 0));
        Thing thing = level.things().get(0);

        for (int tick = 0; tick < 300; tick++) {
            movers.forEach(mover -> RandomLevels.play(stage.simulation, mover.entity, random));
            stage.tick(1);

            for (int i = 0; i < movers.size(); i++) {
                Mover mover = movers.get(i);
                Mover next = movers.get((i + 1) % movers.size());
                int x = mover.get(Movement.X);
                int y = mover.get(Movement.Y);
                assertThat(RandomLevels.isInside(level.lines(), x, y)).isTrue();
                assertThat(RandomLevels.linesThrough(level, x, y, mover.get(Movement.Z)))
                        .isEmpty();
                assertThat(Math.hypot(x - thing.x(), y - thing.y())).isGreaterThan(thing.radius() + Fixed.of(16));
                Sector sector = level.sectors().get(stage.rules.sectorAt(x, y));
                assertThat(mover.get(Movement.Z)).isBetween(sector.floor(), sector.ceiling() - Fixed.of(56));
                if (Math.abs(mover.z() - next.z()) < 55.8) {
                    assertThat(Math.hypot(mover.x() - next.x(), mover.y() - next.y()))
                            .isGreaterThan(32);
                }
            }
        }
    }

    @Property(seed = "12", tries = 40)
    void aSlideNeverAddsSpeed(@ForAll long seed) {
        Random random = new Random(seed);
        Stage stage = new Stage(RandomLevels.fast(RandomLevels.generate(random).build()), 20);
        Mover puck = puck(stage, 0, 0);
        int contacts = 0;

        for (int tick = 0; tick < 400; tick++) {
            if (tick % 5 == 0) {
                shove(puck, TOP_SPEED * Math.pow(random.nextDouble(), 3), random.nextDouble() * 7);
            }
            long before = speedSquared(puck);
            double x = puck.x();
            double y = puck.y();
            stage.tick(1);

            assertThat(speedSquared(puck)).isLessThanOrEqualTo(before);
            assertThat(Math.hypot(puck.x() - x, puck.y() - y))
                    .isLessThan(Math.sqrt((double) before) / Fixed.ONE + 0.02);
            contacts += puck.get(PrivateFields.SLIDE_CONTACTS);
        }
        assertThat(contacts).isPositive();
    }

    @Property(seed = "13", tries = 100)
    void aBodyNeverSticksOnTheSeamBetweenTwoWalls(@ForAll long seed, @ForAll @IntRange(min = 5, max = 80) int lean) {
        Random random = new Random(seed);
        double turn = random.nextDouble() * 360;
        int groundSpeed = 100 + random.nextInt(4900);
        List<Double> corners = new ArrayList<>(List.of(12_000.0, 0.0, 12_000.0, 500.0, -500.0, 500.0));
        for (double x = -500; x < 11_900; x += 20 + random.nextDouble() * 90) {
            Collections.addAll(corners, x, 0.0);
        }
        Outline jointed =
                Outline.of(corners.stream().mapToDouble(Double::doubleValue).toArray());
        List<Double> distances = new ArrayList<>();

        for (Outline room : List.of(jointed, Outline.rectangle(-500, 0, 12_000, 500))) {
            Level level = Level.builder().room(0, 128, room.turned(turn)).build();
            Stage stage = new Stage(ArenaRules.builder(level).set(ArenaSetting.GROUND_SPEED, groundSpeed), 20);
            double radians = Math.toRadians(turn);
            Mover runner = stage.spawn(-17 * Math.sin(radians), 17 * Math.cos(radians), turn - lean)
                    .run();
            stage.tick(40);
            distances.add(Math.hypot(runner.x(), runner.y()));
        }

        assertThat(distances.get(0)).isGreaterThan(30).isCloseTo(distances.get(1), within(0.1));
    }

    @Property(seed = "14", tries = 200)
    void aBodyPushingIntoACornerComesToRestExactly(
            @ForAll long seed, @ForAll @IntRange(min = 10, max = 170) int degrees) {
        Random random = new Random(seed);
        double turn = random.nextDouble() * 360;
        double half = Math.toRadians(degrees / 2.0);
        double back = -900 * Math.cos(half);
        double side = 900 * Math.sin(half);
        Outline wedge = Outline.of(0, 0, back, side, -2000, 0, back, -side).turned(turn);
        Level level = Level.builder().room(0, 128, wedge).build();
        Stage stage =
                new Stage(ArenaRules.builder(level).set(ArenaSetting.GROUND_SPEED, 100 + random.nextInt(4900)), 60);
        // Any push that neither wall can turn away from the corner.
        double lean = (random.nextDouble() * 1.6 - 0.8) * Math.min(degrees / 2.0, 90 - degrees / 2.0);
        double radians = Math.toRadians(turn);
        Mover runner = stage.spawn(-300 * Math.cos(radians), -300 * Math.sin(radians), turn + lean)
                .run();
        stage.tick(600);
        double x = runner.x();
        double y = runner.y();

        for (int tick = 0; tick < 30; tick++) {
            stage.tick(1);
            assertThat(List.of(runner.x(), runner.y(), runner.speed())).containsExactly(x, y, 0.0);
        }
        assertThat(Math.hypot(x, y)).isCloseTo(16 / Math.sin(half), within(0.3));
    }

    @Property(seed = "15", tries = 30)
    void quarterTurnsAndMirrorsGiveExactlyTheSamePath(
            @ForAll long seed, @ForAll @IntRange(max = 3) int quarters, @ForAll boolean mirrored) {
        Random random = new Random(seed);
        Level level = RandomLevels.generate(random).build();
        UnaryOperator<double[]> map = symmetry(90 * quarters, mirrored);
        Stage stage = new Stage(ArenaRules.builder(level), 60);
        Stage image = new Stage(ArenaRules.builder(RandomLevels.transformed(level, map, mirrored)), 60);
        Mover runner = stage.spawn(0, 0, 0).run();
        Mover twin = image.spawn(0, 0, 0).run();

        for (int tick = 0; tick < 600; tick++) {
            if (tick % 40 == 0) {
                int yaw = random.nextInt();
                runner.set(Input.YAW, yaw);
                twin.set(Input.YAW, (mirrored ? -yaw : yaw) + quarters * Angle.QUARTER);
            }
            int jump = random.nextInt(90) == 0 ? 1 : 0;
            runner.tap(Input.JUMP, jump);
            twin.tap(Input.JUMP, jump);

            assertThat(RandomLevels.apply(map, runner.get(Movement.X), runner.get(Movement.Y)))
                    .containsExactly(twin.get(Movement.X), twin.get(Movement.Y));
            assertThat(twin.z()).isEqualTo(runner.z());
        }
        assertThat(Math.hypot(runner.x(), runner.y())).isPositive();
    }

    @Property(seed = "16", tries = 100)
    void anyTurnGivesTheSamePathWithinRounding(@ForAll long seed, @ForAll boolean mirrored) {
        Random random = new Random(seed);
        Level level = RandomLevels.generate(random).build();
        UnaryOperator<double[]> map = symmetry(random.nextDouble() * 360, mirrored);
        Stage stage = new Stage(RandomLevels.fast(level), 20);
        Stage image = new Stage(RandomLevels.fast(RandomLevels.transformed(level, map, mirrored)), 20);
        Mover puck = puck(stage, 0, 0);
        Mover twin = puck(image, 0, 0);
        shove(puck, TOP_SPEED * (0.2 + 0.8 * random.nextDouble()), random.nextDouble() * 7);
        int[] velocity = RandomLevels.apply(map, puck.get(Movement.VELOCITY_X), puck.get(Movement.VELOCITY_Y));
        twin.set(Movement.VELOCITY_X, velocity[0]).set(Movement.VELOCITY_Y, velocity[1]);

        stage.tick(12);
        image.tick(12);

        assertThat(Math.hypot(puck.x(), puck.y())).isPositive();
        double[] expected = map.apply(new double[] {puck.x(), puck.y()});
        assertThat(Math.hypot(twin.x() - expected[0], twin.y() - expected[1])).isLessThan(0.125);
    }

    @Property(seed = "17", tries = 40)
    void noBodyLeavesAMessyMap(@ForAll long seed) {
        Random random = new Random(seed);
        Level tidy = RandomLevels.generate(random).build();
        List<Line> lines = new ArrayList<>();
        int sectors = tidy.sectors().size();
        int missingWall = random.nextInt(tidy.lines().size());
        for (int i = 0; i < tidy.lines().size(); i++) {
            Line line = tidy.lines().get(i);
            int x = line.startX();
            int y = line.startY();
            int front = random.nextInt(8) == 0 ? random.nextInt(sectors) : line.front();
            int back = line.hasBack() && random.nextInt(8) == 0 ? front : line.back();
            if (i != missingWall && (!line.hasBack() || random.nextInt(10) != 0)) {
                lines.add(LevelParts.line(x, y, line.endX(), line.endY(), front, back, false, random.nextBoolean(), 0));
            }
            if (random.nextInt(6) == 0) {
                lines.add(LevelParts.line(x, y, x, y, front, Sector.NONE, false, true, 0));
                lines.add(LevelParts.line(x, y, -y, x, front, random.nextInt(sectors), false, false, 0));
                lines.add(LevelParts.line(
                        x, y, line.endX(), line.endY(), front, random.nextInt(sectors), false, true, 0));
            }
        }
        Stage stage = new Stage(RandomLevels.fast(LevelParts.level(tidy.sectors(), lines, List.of(), List.of())), 20);
        Mover mover = stage.spawn(0, 0, 0);

        for (int tick = 0; tick < 1000; tick++) {
            RandomLevels.play(stage.simulation, mover.entity, random);
            stage.tick(1);

            assertThat(RandomLevels.isInside(tidy.lines(), mover.get(Movement.X), mover.get(Movement.Y)))
                    .isTrue();
            assertThat(mover.z()).isBetween(-30.0, 300.0);
        }
    }

    private static UnaryOperator<double[]> symmetry(double degrees, boolean mirrored) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        int hand = mirrored ? -1 : 1;
        return p -> new double[] {p[0] * cos - hand * p[1] * sin, p[0] * sin + hand * p[1] * cos};
    }
}
