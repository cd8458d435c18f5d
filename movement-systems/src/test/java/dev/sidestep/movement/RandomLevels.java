package dev.sidestep.movement;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Generated levels and play, and a plain floating-point account of where a body may be. */
final class RandomLevels {
    private RandomLevels() {}

    /** A spiky room with pillars, ledges, low ceilings, things and a fence, and a clear spot at the origin. */
    static Level.Builder generate(Random random) {
        double[] corners = new double[2 * (8 + random.nextInt(10))];
        for (int i = 0; i < corners.length; i += 2) {
            double radius = 250 + random.nextDouble() * 550;
            corners[i] = radius * Math.cos(2 * Math.PI * i / corners.length);
            corners[i + 1] = radius * Math.sin(2 * Math.PI * i / corners.length);
        }
        Level.Builder level = Level.builder().room(0, 300, Outline.of(corners));
        for (int i = 0; i < 16; i++) {
            double size = 4 + random.nextInt(90);
            Outline shape = Outline.regular(3 + random.nextInt(4), 0, 0, size)
                    .turned(random.nextInt(360))
                    .moved(size + 110 + random.nextInt(350), 0)
                    .turned(random.nextInt(360));
            int floor = random.nextInt(90) - 30;
            if (random.nextInt(3) == 0) {
                level.pillar(shape);
            } else {
                level.room(floor, floor + 40 + random.nextInt(200), shape);
            }
        }
        return level.thing(0, 120, 1 + random.nextInt(30)).fence(-100, -30, -90, 40);
    }

    /** Changes some keys, and now and then throws the body at up to beyond the speed limit. */
    static void play(Simulation simulation, long body, Random random) {
        if (random.nextInt(4) == 0) {
            simulation.set(body, Input.FORWARD, random.nextInt(4) == 0 ? 0 : 50);
            simulation.set(body, Input.SIDE, random.nextInt(3) - 1);
            simulation.set(body, Input.JUMP, random.nextInt(8) == 0 ? 1 : 0);
        }
        if (random.nextInt(30) == 0) {
            simulation.set(body, Input.YAW, random.nextInt());
        }
        if (random.nextInt(12) == 0) {
            int speed = random.nextInt(Fixed.of(1.2 * Limits.MAX_UNITS_PER_TICK));
            int heading = random.nextInt();
            simulation.set(body, Movement.VELOCITY_X, Fixed.mul(speed, Angle.cos(heading)));
            simulation.set(body, Movement.VELOCITY_Y, Fixed.mul(speed, Angle.sin(heading)));
            simulation.set(body, Movement.VELOCITY_Z, random.nextInt(4) == 0 ? random.nextInt(speed + 1) / 8 : 0);
        }
    }

    /** Rules whose own limits do not slow a thrown body before the slide has seen it. */
    static ArenaRules.Builder fast(Level level) {
        return ArenaRules.builder(level).set(ArenaSetting.GROUND_SPEED, 5000).set(ArenaSetting.TERMINAL_SPEED, 5000);
    }

    static double distance(Line line, int x, int y) {
        return Line2D.ptSegDist(line.startX(), line.startY(), line.endX(), line.endY(), x, y) / Fixed.ONE;
    }

    /** By counting the walls to the west. */
    static boolean isInside(List<Line> lines, int x, int y) {
        boolean inside = false;
        for (Line line : lines) {
            if (!line.hasBack() && (line.startY() > y) != (line.endY() > y)) {
                double part = ((double) y - line.startY()) / ((double) line.endY() - line.startY());
                inside ^= line.startX() + part * ((double) line.endX() - line.startX()) < x;
            }
        }
        return inside;
    }

    /** The lines that a default body is inside. */
    static List<Line> linesThrough(Level level, int x, int y, int z) {
        return level.lines().stream()
                .filter(line -> distance(line, x, y) < 16)
                .filter(line -> line.impassable() || !fits(level, line.front(), z) || !fits(level, line.back(), z))
                .toList();
    }

    private static boolean fits(Level level, int sector, int z) {
        return sector != Sector.NONE
                && z >= level.sectors().get(sector).floor()
                && z + Fixed.of(56) <= level.sectors().get(sector).ceiling();
    }

    /** The same level under a map of the plan, with its lines reversed if that map mirrors. */
    static Level transformed(Level level, UnaryOperator<double[]> map, boolean mirrors) {
        List<Line> lines = new ArrayList<>();
        for (Line line : level.lines()) {
            int[] a = apply(map, line.startX(), line.startY());
            int[] b = apply(map, line.endX(), line.endY());
            int[] start = mirrors ? b : a;
            int[] end = mirrors ? a : b;
            lines.add(LevelParts.line(
                    start[0],
                    start[1],
                    end[0],
                    end[1],
                    line.front(),
                    line.back(),
                    line.impassable(),
                    LevelParts.isTwoSided(line),
                    line.trigger()));
        }
        List<Thing> things = new ArrayList<>();
        for (Thing thing : level.things()) {
            int[] centre = apply(map, thing.x(), thing.y());
            things.add(LevelParts.thing(centre[0], centre[1], thing.radius()));
        }
        return LevelParts.level(level.sectors(), lines, things, List.of());
    }

    static int[] apply(UnaryOperator<double[]> map, int x, int y) {
        double[] result = map.apply(new double[] {x, y});
        return new int[] {(int) Math.rint(result[0]), (int) Math.rint(result[1])};
    }
}
