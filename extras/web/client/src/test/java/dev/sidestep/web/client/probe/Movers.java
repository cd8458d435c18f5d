package dev.sidestep.web.client.probe;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Trig;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.movement.level.Outline;
import java.util.Arrays;
import java.util.Random;

/** A crowd that runs, jumps, dodges and collides in a small level. The rules go through their bytes, as a client's do. */
final class Movers {
    static final int COUNT = 24;

    private final Random random = new Random(1);
    private final Simulation simulation;
    private final long[] movers = new long[COUNT];

    Movers(String game) {
        MovementRules rules = MovementRules.fromBytes(rulesOf(game).toBytes());
        simulation = Simulation.create(Game.builder()
                .tickRateHz(game.equals("doom") ? 35 : 60)
                .module(rules)
                .build());
        rules.spawnMovingParts(simulation);
        Arrays.setAll(
                movers, i -> rules.spawn(simulation, rules.level().spawnPoints().get(i)));
    }

    Simulation tick() {
        for (long mover : movers) {
            if (random.nextInt(6) == 0) {
                simulation.set(mover, Input.FORWARD, random.nextInt(-1, 2) * DoomRules.RUN_COMMAND);
                simulation.set(mover, Input.SIDE, random.nextInt(-1, 2) * 40);
                simulation.set(mover, Input.JUMP, random.nextInt(12) == 0);
            }
            if (random.nextInt(40) == 0) {
                simulation.set(mover, Input.YAW, Angle.toward(random.nextInt(), random.nextInt()));
            }
        }
        simulation.step();
        return simulation;
    }

    private static MovementRules rulesOf(String game) {
        Level.Builder level = game.equals("mesh") ? hills() : rooms();
        for (int i = 0; i < COUNT; i++) {
            double x = 300 * Trig.cos(2 * Math.PI * i / COUNT);
            double y = 300 * Trig.sin(2 * Math.PI * i / COUNT);
            if (game.equals("mesh")) {
                level.spawnPoint(x, y, heightAt(x, y) + 20, 15 * i);
            } else {
                level.spawnPoint(x, y, 15 * i);
            }
        }
        return game.equals("doom")
                ? DoomRules.builder(level.build()).build()
                : ArenaRules.builder(level.build()).build();
    }

    private static Level.Builder rooms() {
        return Level.builder()
                .room(0, 256, Outline.regular(11, 0, 0, 480))
                .platform(16, Outline.regular(5, 90, 40, 110))
                .pillar(Outline.regular(7, -120, -60, 50));
    }

    private static Level.Builder hills() {
        Mesh.Builder mesh = Mesh.builder();
        for (int x = -480; x < 480; x += 48) {
            for (int y = -480; y < 480; y += 48) {
                mesh.polygon(
                        x,
                        y,
                        heightAt(x, y),
                        x + 48,
                        y,
                        heightAt(x + 48, y),
                        x + 48,
                        y + 48,
                        heightAt(x + 48, y + 48),
                        x,
                        y + 48,
                        heightAt(x, y + 48));
            }
        }
        mesh.box(-480, -480, -200, 480, 480, 400).box(100, -60, -100, 160, 60, 30);
        MovingPart carousel = MovingPart.builder(
                        "carousel",
                        Mesh.builder().box(-160, -50, -60, 40, 50, 10).build())
                .moveAndTurn(0, 40, 30, 180, 3)
                .moveAndTurn(0, -40, -30, 180, 3)
                .looping()
                .build();
        return Level.builder().mesh(mesh.build()).movingPart(carousel);
    }

    private static double heightAt(double x, double y) {
        return 50 * Trig.sin(x / 90) * Trig.cos(y / 70);
    }
}
