package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SavedState;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RayCastTest {
    private final Stage stage = new Stage(Stage.hall()
            .platform(40, Outline.rectangle(100, -50, 200, 50))
            .room(0, 100, Outline.rectangle(-200, -50, -100, 50))
            .pillar(Outline.of(0, -300, 50, -350, -50, -350))
            .fence(-50, 100, 50, 100)
            .thing(0, 300, 20));
    private final RayCast ray = new RayCast();

    private RayCast aim(double fromZ, double x, double y, double z) {
        return ray.aim(0, 0, Fixed.of(fromZ), Fixed.of(x), Fixed.of(y), Fixed.of(z));
    }

    private String hit() {
        return ray.isHit()
                ? rounded(ray.x(), ray.y(), ray.z()) + " facing " + rounded(ray.normalX(), ray.normalY(), ray.normalZ())
                : "nothing";
    }

    private static String rounded(int x, int y, int z) {
        return Math.round(Fixed.toUnits(x)) + " " + Math.round(Fixed.toUnits(y)) + " " + Math.round(Fixed.toUnits(z));
    }

    @ParameterizedTest
    @CsvSource({
        "the side of a step, 20, 9000, 0, 20, 100 0 20 facing -1 0 0",
        "the wall beyond it, 50, 9000, 0, 50, 2000 0 50 facing -1 0 0",
        "the top of the step, 80, 300, 0, 0, 150 0 40 facing 0 0 1",
        "the floor before it, 20, 400, 0, -140, 50 0 0 facing 0 0 1",
        "the floor beyond it, 200, 1000, 0, -200, 500 0 0 facing 0 0 1",
        "a lintel, 120, -900, 0, 120, -100 0 120 facing 1 0 0",
        "a low ceiling, 25, -300, 0, 175, -150 0 100 facing 0 0 -1",
        "straight up, 25, 0, 0, 9000, 0 0 512 facing 0 0 -1",
        "a thing through a fence, 25, 0, 900, 25, 0 280 25 facing 0 -1 0",
        "too short, 25, 99, 0, 25, nothing",
        "no length, 25, 0, 0, 25, nothing",
    })
    void meetsTheLevel(String situation, double fromZ, double x, double y, double z, String expected) {
        aim(fromZ, x, y, z).againstLevel(stage.rules);

        assertThat(hit()).as(situation).isEqualTo(expected);
        assertThat(ray.entity()).isEqualTo(Simulation.NO_ENTITY);
    }

    @Test
    void cannotSlipThroughACorner() {
        aim(20, 0, -600, 20).againstLevel(stage.rules);

        assertThat(hit()).startsWith("0 -300 20");
        assertThat(ray.fraction()).isCloseTo(Fixed.ONE / 2, within(1));
    }

    @Test
    void meetsTheNearestBodyButNotItsShooterOrOneBehindAWall() {
        Mover shooter = stage.spawn(0, 0, 0);
        stage.spawn(900, 0, 0);
        Mover near = stage.spawn(500, 0, 0);

        aim(50, 1500, 0, 50).againstBodies(stage.bodies(), shooter.entity).againstLevel(stage.rules);
        assertThat(hit()).isEqualTo("484 0 50 facing -1 0 0");
        assertThat(ray.entity()).isEqualTo(near.entity);

        aim(20, 1500, 0, 20).againstBodies(stage.bodies(), shooter.entity).againstLevel(stage.rules);
        assertThat(ray.entity()).isEqualTo(Simulation.NO_ENTITY);

        aim(57, 1500, 0, 57).againstBodies(stage.bodies(), shooter.entity);
        assertThat(hit()).isEqualTo("nothing");
    }

    @Test
    void seesABodyThatWasOverwrittenOrRestoredSinceTheLastTick() {
        Mover target = stage.spawn(500, 0, 0);
        stage.tick(1);
        SavedState saved = stage.simulation.save();

        target.set(Movement.X, Fixed.of(1200));
        aim(50, 1500, 0, 50).againstBodies(stage.bodies(), Simulation.NO_ENTITY);
        assertThat(hit()).startsWith("1184 0 50");

        stage.simulation.restore(saved);
        aim(50, 1500, 0, 50).againstBodies(stage.bodies(), Simulation.NO_ENTITY);
        assertThat(hit()).startsWith("484 0 50");
    }

    @Test
    void meetsABodyWhereTheCallerSaysItWas() {
        ray.aimAlong(0, 0, Fixed.of(156), Angle.QUARTER, Angle.ofDegrees(-45), Fixed.of(500))
                .againstLevel(stage.rules)
                .againstBody(42, 0, Fixed.of(100), 0, Fixed.of(16), Fixed.of(56));

        assertThat(hit()).isEqualTo("0 100 56 facing 0 0 1");
        assertThat(ray.entity()).isEqualTo(42);
    }

    @Property(seed = "31", tries = 30)
    void endsOnASurfaceWithOnlyOpenSpaceBeforeIt(@ForAll long seed) {
        Random random = new Random(seed);
        MovementRules rules =
                ArenaRules.builder(RandomLevels.generate(random).build()).build();
        int eye = Fixed.of(40);

        for (int i = 0; i < 100; i++) {
            ray.aimAlong(0, 0, eye, random.nextInt(), random.nextInt() / 24, Fixed.of(30_000))
                    .againstLevel(rules);

            for (double part = 0.01; part < 1; part += 0.02) {
                assertThat(isOpen(rules, ray.x() * part, ray.y() * part, eye + (ray.z() - eye) * part))
                        .isTrue();
            }
            assertThat(isOpen(
                            rules,
                            ray.x() - ray.normalX() / 4096.0,
                            ray.y() - ray.normalY() / 4096.0,
                            ray.z() - ray.normalZ() / 4096.0))
                    .isFalse();
        }
    }

    private static boolean isOpen(MovementRules rules, double x, double y, double z) {
        int number = rules.sectorAt((int) x, (int) y);
        Thing thing = rules.level().things().get(0);
        return number != Sector.NONE
                && z >= rules.level().sectors().get(number).floor()
                && z <= rules.level().sectors().get(number).ceiling()
                && Math.hypot(x - thing.x(), y - thing.y()) >= thing.radius();
    }
}
