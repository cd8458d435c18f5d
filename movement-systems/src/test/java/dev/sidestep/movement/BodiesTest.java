package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.ecs.SavedState;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.SpawnPoint;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BodiesTest {
    private final Stage stage = new Stage(Stage.hall());

    @Test
    void aBodyBlocksAnotherUntilItIsGoneOrNotSolid() {
        Mover runner = stage.spawn(0, 0, 0).run();
        Mover first = stage.spawn(100, 0, 0);
        Mover second = stage.spawn(200, 0, 0);

        stage.tick(60);
        assertThat(runner.x()).isCloseTo(68, within(0.02));
        assertThat(first.x()).isEqualTo(100);

        stage.simulation.despawn(first.entity);
        stage.tick(60);
        assertThat(runner.x()).isCloseTo(168, within(0.02));

        stage.bodies().setSolid(second.entity, false);
        stage.tick(60);
        assertThat(runner.x()).isGreaterThan(500);
    }

    @Test
    void withoutContactBodiesPassThroughEachOther() {
        Stage ghosts = new Stage(ArenaRules.builder(Stage.hall().build()).contact(false), 60);
        Mover runner = ghosts.spawn(0, 0, 0).run();
        ghosts.spawn(100, 0, 0);

        ghosts.tick(60);

        assertThat(runner.x()).isGreaterThan(300);
    }

    @Test
    void bodiesSpawnedTogetherOrInAWallMoveClear() {
        List<Mover> heap = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            heap.add(stage.spawn(1995, 0, 0));
        }

        stage.tick(180);

        for (int i = 0; i < heap.size(); i++) {
            Mover mover = heap.get(i);
            assertThat(mover.x()).isStrictlyBetween(2000.0 - 6 * 32 - 16, 2000.0 - 16);
            assertThat(heap.subList(0, i))
                    .allMatch(other -> Math.hypot(other.x() - mover.x(), other.y() - mover.y()) > 32);
        }
    }

    @Test
    void aBodyLandsOnAnothersHeadAndFallsWhenThatWalksAway() {
        Mover below = stage.spawn(0, 0, 0);
        Mover above = stage.spawn(500, 0, 0);
        stage.bodies().teleport(above.entity, Fixed.of(10), 0, Fixed.of(400));

        stage.tick(90);
        assertThat(above.z()).isEqualTo(56);
        assertThat(above.isGrounded()).isTrue();

        below.tap(Input.JUMP, 1);
        assertThat(below.z()).isZero();

        below.run();
        stage.tick(60);
        assertThat(below.x()).isGreaterThan(300);
        assertThat(above.z()).isZero();
    }

    @Test
    void aRespawnEndsADodgeAndRefusesAPlaceOutside() {
        Mover player = stage.spawn(0, 0, 0);
        player.tap(Input.FORWARD, 1);
        stage.tick(1);
        player.tap(Input.FORWARD, 1);

        stage.bodies().respawn(player.entity, SpawnPoint.ofFixed(Fixed.of(7), 0, Angle.QUARTER));
        stage.tick(1);

        assertThat(List.of(player.x(), player.z(), player.speed())).containsExactly(7.0, 0.0, 0.0);
        assertThat(player.get(Dodge.STATE)).isEqualTo(Dodge.READY);
        assertThat(player.get(Movement.YAW)).isEqualTo(Angle.QUARTER);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> stage.spawn(2500, 0, 0))
                .withMessage("(2500.0, 0.0) is outside the level");
        assertThat(stage.simulation.entityCount()).isOne();
    }

    @Test
    void aBodyThatIsGoneBeforeItsFirstTickLeavesNoGhost() {
        Mover runner = stage.spawn(0, 0, 0).run();
        stage.simulation.despawn(stage.spawn(100, 0, 0).entity);

        stage.tick(60);

        assertThat(runner.x()).isGreaterThan(300);
    }

    @Test
    void aJostlingCrowdReplaysExactly() {
        Random random = new Random(21);
        MovementRules rules = ArenaRules.builder(RandomLevels.generate(random)
                        .trigger(1, 50, -90, 50, 90)
                        .build())
                .build();
        List<Long> crowd = new ArrayList<>();

        RollbackCheck.builder(Game.builder().module(rules).build())
                .ticks(400)
                .eachTick(simulation -> {
                    if (random.nextInt(4) == 0) {
                        crowd.add(rules.spawn(simulation, SpawnPoint.ofFixed(0, 0, random.nextInt())));
                    }
                    if (crowd.size() > 40) {
                        simulation.despawn(crowd.remove(random.nextInt(crowd.size())));
                    }
                    crowd.forEach(body -> RandomLevels.play(simulation, body, random));
                })
                .run();
    }

    @Test
    void aTickARestoreAndARayAllocateNothing() {
        Random random = new Random(22);
        Stage busy = new Stage(RandomLevels.generate(random).trigger(1, 50, -90, 50, 90));
        long[] crowd = new long[50];
        for (int i = 0; i < crowd.length; i++) {
            crowd[i] = busy.spawn(0, 0, i).entity;
        }
        SavedState start = busy.simulation.save();
        RayCast ray = new RayCast();
        Runnable round = () -> {
            random.setSeed(1);
            busy.simulation.restore(start);
            for (int tick = 0; tick < 300; tick++) {
                for (long body : crowd) {
                    RandomLevels.play(busy.simulation, body, random);
                }
                busy.simulation.step();
                ray.aimAlong(0, 0, Fixed.of(40), random.nextInt(), 0, Fixed.of(2000))
                        .againstLevel(busy.rules)
                        .againstBodies(busy.bodies(), crowd[0]);
            }
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;

        // The JIT itself allocates on this thread now and then, while it is still compiling.
        for (int i = 0; i < 10 && least > 0; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            round.run();
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }
}
