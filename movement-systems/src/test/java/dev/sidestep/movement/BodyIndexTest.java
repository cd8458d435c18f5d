package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The index of bodies when only some rows are simulated, as on a client, and when rows are written behind its back. */
class BodyIndexTest {
    static Stream<MovementRules> ruleSets() {
        return Stream.of(
                ArenaRules.builder(Stage.hall().build()).build(),
                DoomRules.builder(Stage.hall().build()).build());
    }

    @ParameterizedTest
    @MethodSource("ruleSets")
    void aBodyThatIsNotSimulatedStaysPutAndBlocks(MovementRules rules) {
        Stage stage = new Stage(rules, 35);
        Mover other = stage.spawn(200, 0, 90).run();
        Mover own = stage.spawn(0, 0, 0).run();

        predict(stage, own, 25);

        assertThat(other.y()).isZero();
        assertThat(own.x()).isBetween(150.0, 169.0);
    }

    @ParameterizedTest
    @MethodSource("ruleSets")
    void aBodyThatIsNotSimulatedBlocksWhereItWasLastPutUntilItIsGone(MovementRules rules) {
        Stage stage = new Stage(rules, 35);
        Mover other = stage.spawn(100, 0, 0);
        Mover own = stage.spawn(0, 0, 0).run();
        predict(stage, own, 1);

        other.set(Movement.X, Fixed.of(200));
        predict(stage, own, 24);
        assertThat(own.x()).isBetween(150.0, 169.0);

        stage.simulation.despawn(other.entity);
        predict(stage, own, 25);
        assertThat(own.x()).isGreaterThan(300);
    }

    @ParameterizedTest
    @MethodSource("ruleSets")
    void replayingOneRowAmongStandingBodiesGivesTheBitsOfWholeTicks(MovementRules rules) {
        Stage server = new Stage(rules, 35);
        Stage client = new Stage(rules, 35);
        runnerAmongBystanders(server);
        Mover own = runnerAmongBystanders(client);
        server.tick(60);

        predict(client, own, 10);
        Engine engine = Internals.of(client.simulation);
        int row = engine.table().row(own.entity);
        int[] saved = new int[engine.schema().laneCount()];
        engine.table().read(row, saved, 0);
        predict(client, own, 30);
        engine.entities().overwrite(row, engine.table().mask(row), saved, 0);
        predict(client, own, 50);

        assertThat(client.simulation.hash()).isEqualTo(server.simulation.hash());
    }

    @ParameterizedTest
    @MethodSource("ruleSets")
    void aTeleportJustAfterTheWorldGrewIsSeenAtOnce(MovementRules rules) {
        Stage stage = new Stage(rules, 35);
        Mover target = stage.spawn(0, 500, 0);
        stage.tick(1);
        Bodies bodies = stage.bodies();
        int capacity = Internals.of(stage.simulation).table().capacity();
        for (int i = 0; i < capacity; i++) {
            stage.simulation.spawn();
        }

        bodies.teleport(target.entity, Fixed.of(300), 0, 0);

        assertThat(firstBodyToTheEast(bodies)).isEqualTo(target.entity);
    }

    @ParameterizedTest
    @MethodSource("ruleSets")
    void aBodyShrunkToNothingThroughItsColumnIsListedOnce(MovementRules rules) {
        Simulation simulation = Simulation.create(
                Game.builder().module(rules).system(Phase.INPUT, Shrinker::new).build());
        rules.spawn(simulation, SpawnPoint.ofFixed(0, 0, 0));

        simulation.step();

        assertThat(Bodies.of(simulation).index.grid().size()).isOne();
    }

    /** Bystanders are ticked once, so that a whole tick has nothing left to change in them. */
    private static Mover runnerAmongBystanders(Stage stage) {
        stage.spawn(150, 10, 0);
        Mover runner = stage.spawn(0, 0, 0);
        stage.spawn(300, -50, 0);
        stage.tick(1);
        return runner.run();
    }

    private static void predict(Stage stage, Mover own, int ticks) {
        Engine engine = Internals.of(stage.simulation);
        RowList rows = new RowList(engine.table());
        rows.insert(engine.table().row(own.entity));
        for (int i = 0; i < ticks; i++) {
            engine.stepPredicted(rows);
        }
    }

    private static long firstBodyToTheEast(Bodies bodies) {
        return new RayCast()
                .aim(0, 0, Fixed.of(20), Fixed.of(1000), 0, Fixed.of(20))
                .againstBodies(bodies, Simulation.NO_ENTITY)
                .entity();
    }

    private static final class Shrinker extends SimSystem {
        Shrinker() {
            super(Aspect.all(Body.class));
        }

        @Override
        protected void process(Rows rows) {
            column(Body.RADIUS)[rows.get(0)] = 0;
        }
    }
}
