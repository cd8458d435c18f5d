package dev.sidestep.movement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Aspect;
import com.artemis.World;
import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.Stage.Mover;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lifts, doors and platforms, in a hall of sectors and in the same hall of meshes. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class MovingPartsTest {
    private final Level.Builder hall;
    private Stage stage;
    private MovingParts parts;
    private long entity;

    MovingPartsTest(boolean ofMeshes) {
        hall = ofMeshes
                ? Level.builder()
                        .mesh(Mesh.builder()
                                .box(-2000, -2000, 0, 2000, 2000, 512)
                                .build())
                : Stage.hall();
    }

    private static MovingPart.Builder slab() {
        return MovingPart.builder(
                "it", Mesh.builder().box(-100, -100, -8, 100, 100, 8).build());
    }

    private static MovingPart.Builder door() {
        return MovingPart.builder(
                "it", Mesh.builder().box(100, -100, 0, 102, 100, 128).build());
    }

    private static MovingPart.Builder block(String name, double west, double east, double bottom, double top) {
        return MovingPart.builder(
                name, Mesh.builder().box(west, -100, bottom, east, 100, top).build());
    }

    private void begin(MovingPart.Builder part) {
        stage = new Stage(hall.movingPart(part.build()));
        parts = MovingParts.of(stage.simulation);
        entity = parts.entity("it");
    }

    private Mover rider(double x, double y) {
        Mover body = stage.spawn(500, 500, 0);
        stage.bodies().teleport(body.entity, Fixed.of(x), Fixed.of(y), Fixed.of(20));
        stage.tick(30);
        assertThat(stage.simulation.get(body.entity, Touch.GROUND)).isEqualTo(entity);
        return body;
    }

    private double[] pose() {
        return parts.pose(entity, (double) stage.simulation.tick(), new double[4]);
    }

    @Test
    void aLiftCarriesItsRidersUpAndDownAtAnySpeed() {
        begin(slab().move(30, 0, 400, 2).move(-30, 0, -400, 0.1));
        List<Mover> riders = List.of(rider(0, 0), rider(32.1, 0));
        parts.forward(entity);
        for (int tick = 0; tick < 140; tick++) {
            stage.tick(1);
            for (Mover body : riders) {
                assertThat(body.isGrounded()).isTrue();
                assertThat(body.z()).isCloseTo(8 + pose()[2], within(1e-4));
            }
            assertThat(riders.get(0).x()).isCloseTo(pose()[0], within(0.01));
        }
        assertThat(parts.direction(entity)).isZero();
        assertThat(parts.progress(entity)).isEqualTo(Fixed.ONE);
    }

    @Test
    void aLiftThatIsFlushWithTheFloorPicksABodyUp() {
        begin(MovingPart.builder(
                        "it", Mesh.builder().box(-100, -100, -9, 100, 100, 0).build())
                .move(0, 0, 100, 1));
        Mover body = stage.spawn(0, 0, 0, 0);
        List<Long> landings = stage.listenTo(MovementEvents.LANDED, Event::source);
        stage.tick(2);
        parts.forward(entity);
        stage.tick(70);
        assertThat(body.z()).isEqualTo(100);
        assertThat(landings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 60, 128})
    void aBodyThatTakesNoStepsIsNotThrownOff(int tickRateHz) {
        Level level = hall.movingPart(
                        slab().move(370, 0, 0, 0.074).move(1000, 0, 200, 0.21).build())
                .build();
        stage = new Stage(ArenaRules.builder(level).set(ArenaSetting.STEP_HEIGHT, 0), tickRateHz);
        parts = MovingParts.of(stage.simulation);
        Mover body = stage.spawn(0, 0, 8, 0);

        parts.forward(parts.entity("it"));
        stage.tick(tickRateHz);

        assertThat(new double[] {body.x(), body.z()}).containsExactly(new double[] {1370, 208}, within(0.01));
    }

    @Test
    void aRiderTouchesAVolumeThatItIsCarriedThroughWithinATick() {
        hall.volume("all", 0, 0, 50, 3000, 3000, 100, 0).volume("gate", 125, 0, 50, 2, 100, 100, 0);
        begin(slab().move(300, 0, 0, 0.1));
        Mover body = rider(0, 0);
        List<Integer> touched = new ArrayList<>();

        parts.forward(entity);
        for (int tick = 0; tick < 5; tick++) {
            stage.tick(1);
            touched.add(body.get(Touch.VOLUME));
        }

        assertThat(touched).containsExactly(0, 0, 1, 0, 0);
    }

    @Test
    void aPartAtTheEndOfAClosedPathStandsStillUntilTheTickAfterItIsRestarted() {
        begin(slab().move(0, 0, 120, 1).move(0, 0, -120, 1));
        parts.forward(entity);
        stage.tick(130);

        parts.stop(entity);
        parts.forward(entity);

        assertThat(parts.pose(entity, (double) stage.simulation.tick() - 1, new double[4]))
                .containsOnly(0);
        stage.tick(1);
        assertThat(pose()[2]).isCloseTo(2, within(1e-9));
    }

    @Test
    void aPoseNeedsRoomForItsFourNumbers() {
        begin(slab().move(0, 0, 120, 1));

        assertThatThrownBy(() -> parts.pose(entity, 0, new double[3]))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("4 doubles");
    }

    @Test
    void aTurntableTakesItsRiderRound() {
        begin(slab().turn(360, 4));
        Mover body = rider(80, 0);
        parts.loop(entity);
        stage.tick(4 * 60 + 60);
        assertThat(body.x()).isCloseTo(0, within(0.01));
        assertThat(body.y()).isCloseTo(80, within(0.01));
    }

    @Test
    void aJumpTakesThePlatformsVelocityAndComesDownOnTheSameSpot() {
        begin(slab().move(1500, 0, 0, 5));
        Mover body = rider(0, 0);
        parts.forward(entity);
        stage.tick(10);
        body.tap(Input.JUMP, 1);
        assertThat(body.speed()).isCloseTo(300, within(0.01));
        body.land();
        stage.tick(5);
        assertThat(body.x()).isCloseTo(pose()[0], within(0.01));
        assertThat(body.speed()).isZero();
    }

    @Test
    void aJumpFromARisingLiftGoesHigher() {
        begin(slab().move(0, 0, 300, 2));
        Mover body = rider(0, 0);
        parts.forward(entity);
        stage.tick(10);
        body.tap(Input.JUMP, 1);
        assertThat(body.units(Movement.VELOCITY_Z) * 60).isCloseTo(325 + 150 - 950 / 60.0, within(0.01));
    }

    @Test
    void aDoorStopsBodiesAndRaysUntilItHasOpened() {
        begin(door().move(0, 0, 120, 0.5));
        Mover body = stage.spawn(0, 0, 0, 0).run();
        RayCast ray = new RayCast();
        stage.tick(60);
        assertThat(body.x()).isBetween(83.9, 84.0);
        ray.aim(0, 0, Fixed.of(40), Fixed.of(400), 0, Fixed.of(40))
                .againstLevel(stage.rules)
                .againstMovingParts(parts);
        assertThat(List.of(ray.x(), ray.normalX())).containsExactly(Fixed.of(100), -Fixed.ONE);
        assertThat(ray.entity()).isEqualTo(entity);

        parts.forward(entity);
        stage.tick(60);
        assertThat(body.x()).isGreaterThan(200);
        assertThat(ray.aim(0, 0, Fixed.of(40), Fixed.of(400), 0, Fixed.of(40))
                        .againstMovingParts(parts)
                        .isHit())
                .isFalse();
    }

    @Test
    void aThinFastWallPushesABodyAheadOfIt() {
        begin(door().move(1000, 0, 0, 0.25));
        Mover body = stage.spawn(300, 0, 0, 0);
        List<Long> crushed = stage.listenTo(MovementEvents.CRUSHED, Event::source);
        parts.forward(entity);
        stage.tick(30);
        assertThat(body.x()).isCloseTo(1102 + 16, within(0.1));
        assertThat(crushed).isEmpty();
    }

    @Test
    void aSwingingDoorSweepsABodyAside() {
        begin(door().pivot(101, -100).turn(-90, 1));
        Mover body = stage.spawn(200, -20, 0, 0);
        List<Long> crushed = stage.listenTo(MovementEvents.CRUSHED, Event::source);
        parts.forward(entity);
        stage.tick(70);
        assertThat(body.y()).isCloseTo(-100 - 1 - 16, within(0.1));
        assertThat(crushed).isEmpty();
    }

    @Test
    void aBodyWithNowhereToGoIsCrushedOnceAndStaysInTheLevel() {
        begin(door().move(1950, 0, 0, 4));
        Mover body = stage.spawn(1800, 0, 0, 0);
        List<Long> crushers = stage.listenTo(MovementEvents.CRUSHED, event -> event.get(MovementEvents.PART));
        parts.forward(entity);
        stage.tick(300);
        assertThat(crushers).containsExactly(entity);
        assertThat(body.x()).isBetween(1900.0, 1984.0);
    }

    @Test
    void soIsARiderAgainstTheCeiling() {
        begin(slab().move(0, 0, 460, 2));
        Mover body = rider(0, 0);
        List<Long> crushed = stage.listenTo(MovementEvents.CRUSHED, Event::source);
        parts.forward(entity);
        stage.tick(118);
        assertThat(stage.simulation.get(body.entity, Touch.CRUSHER)).isEqualTo(entity);
        assertThat(crushed).containsExactly(body.entity);
        assertThat(body.z()).isCloseTo(512 - 56, within(0.1));
        parts.back(entity);
        stage.tick(150);
        assertThat(body.z()).isEqualTo(8);
    }

    @Test
    void aPressThatGoesOnDoesNotShutItsVictimIn() {
        begin(block("it", -100, 100, 100, 300).move(0, 0, -98, 2));
        Mover body = stage.spawn(0, 0, 0, 0);
        List<Long> crushed = stage.listenTo(MovementEvents.CRUSHED, Event::source);

        parts.forward(entity);
        stage.tick(130);
        assertThat(stage.simulation.get(body.entity, Touch.CRUSHER)).isEqualTo(entity);
        parts.back(entity);
        stage.tick(130);

        assertThat(body.z()).isZero();
        assertThat(crushed).containsExactly(body.entity);
        assertThat(stage.simulation.get(body.entity, Touch.CRUSHER)).isEqualTo(Simulation.NO_ENTITY);
    }

    @Test
    void aBodyWalksOutOfADoorThatHasComeDownOnItAndCannotGoBack() {
        begin(block("it", -8, 8, 100, 300).move(0, 0, -100, 1));
        Mover body = stage.spawn(0, 0, 0, 0);
        parts.forward(entity);
        stage.tick(70);

        body.run();
        stage.tick(30);
        assertThat(body.x()).isGreaterThan(100);
        body.set(Input.FORWARD, -50);
        stage.tick(90);
        assertThat(body.x()).isCloseTo(8 + 16, within(0.1));
    }

    @Test
    void twoDoorsThatHaveClosedOnABodyLeaveItBehind() {
        hall.movingPart(block("other", 300, 308, 0, 128).move(-140, 0, 0, 2).build());
        begin(block("it", 0, 8, 0, 128).move(140, 0, 0, 2));
        Mover body = stage.spawn(100, 0, 0, 0);
        List<Long> doors = List.of(entity, parts.entity("other"));

        doors.forEach(parts::forward);
        stage.tick(130);
        doors.forEach(parts::back);
        stage.tick(130);

        assertThat(body.x()).isBetween(130.0, 180.0);
        assertThat(stage.simulation.get(body.entity, Touch.GROUND)).isEqualTo(Simulation.NO_ENTITY);
    }

    @Test
    void aBodyOnARidersHeadIsCarriedToo() {
        begin(slab().move(600, 0, 200, 2));
        rider(0, 0);
        Mover upper = stage.spawn(500, 500, 0);
        stage.bodies().teleport(upper.entity, 0, 0, Fixed.of(80));
        stage.tick(30);

        parts.forward(entity);
        stage.tick(130);

        assertThat(new double[] {upper.x(), upper.z()}).containsExactly(new double[] {600, 208 + 56}, within(0.01));
    }

    @Test
    void aPlatformThatIsFlushWithTheFloorTakesABodyAlong() {
        begin(block("it", -100, 100, -8, 0).move(600, 0, 0, 2));
        Mover body = rider(0, 0);

        parts.forward(entity);
        stage.tick(130);

        assertThat(body.x()).isCloseTo(600, within(0.01));
    }

    @Test
    void aBodyIsSpawnedAtRestOnAPlatformOrUnderIt() {
        begin(block("it", -100, 100, 200, 208).move(600, 0, 0, 2).looping());
        Mover above = stage.spawn(0, 0, 208, 0);
        Mover below = stage.spawn(0, 0, 0);

        stage.tick(60);

        assertThat(new double[] {above.x(), above.z(), below.x(), below.z()})
                .containsExactly(new double[] {300, 208, 0, 0}, within(0.01));
    }

    @Test
    void aBodyThatIsPutInADoorStandsBesideIt() {
        begin(door().pause(1));

        assertThat(Math.abs(stage.spawn(101, 0, 0, 0).x() - 101)).isBetween(17.0, 32.0);
    }

    @Test
    void aRampOnAPartIsWalkedUp() {
        begin(MovingPart.builder(
                        "it",
                        Mesh.builder()
                                .polygon(100, -99, 0, 500, -99, 200, 500, 99, 200, 100, 99, 0)
                                .build())
                .pause(1));
        Mover body = stage.spawn(0, 0, 0, 0).run();
        stage.tick(60);
        assertThat(body.speed()).isGreaterThan(399.9);
        assertThat(body.z()).isCloseTo((body.x() + 16 - 100) / 2, within(0.1));
    }

    @Test
    void anOpenPathLoopsToAndFroAndStopsAnywhere() {
        begin(slab().move(60, 0, 0, 1).looping());
        stage.tick(80);
        assertThat(pose()[0]).isCloseTo(40, within(1e-9));
        assertThat(parts.direction(entity)).isEqualTo(-1);
        parts.stop(entity);
        assertThat(parts.pose(entity, 79.5, new double[4])[0]).isCloseTo(40.5, within(1e-9));
        stage.tick(80);
        assertThat(pose()[0]).isCloseTo(40, within(1e-9));
    }

    @Test
    void aDespawnedPartIsGone() {
        begin(door().pause(1));
        Mover body = stage.spawn(0, 0, 0, 0).run();
        stage.simulation.despawn(entity);
        stage.tick(60);
        assertThat(body.x()).isGreaterThan(200);
        assertThat(parts.entity("it")).isEqualTo(Simulation.NO_ENTITY);
        assertThatThrownBy(() -> parts.forward(body.entity)).hasMessageEndingWith("is not a moving part");
        assertThatThrownBy(() -> parts.entity("other"))
                .hasMessage("the level has no moving part named other; it has [it]");
        assertThatThrownBy(() -> parts.forward(parts.entity("it"))).hasMessageContaining("spawnMovingParts");
    }

    @Test
    void aSystemThatAsksBeforeItHasAWorldIsToldWhenToAsk() {
        var system = new SimSystem(Aspect.all()) {
            @Override
            protected void process(Rows rows) {}

            World world() {
                return world;
            }
        };

        assertThatThrownBy(() -> MovingParts.of(system.world())).hasMessageEndingWith("ask in initialize()");
        assertThatThrownBy(() -> Bodies.of(system.world())).hasMessageEndingWith("ask in initialize()");
    }

    @Test
    void aCrowdAmongPartsAllocatesNothing() {
        hall.movingPart(block("paddle", -4, 4, 0, 100).turn(360, 2).looping().build())
                .volume("pad", 0, 0, 20, 90, 90, 40, 0);
        begin(slab().move(0, 0, 490, 1).looping());
        List<Mover> crowd = IntStream.range(0, 12)
                .mapToObj(i -> stage.spawn(40 * i - 220, 150, 0, 0).run())
                .toList();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;

        // The JIT itself allocates on this thread now and then, while it is still compiling.
        for (int round = 0; round < 10 && least > 0; round++) {
            crowd.forEach(body -> body.set(Input.YAW, Angle.toward(-body.get(Movement.X), -body.get(Movement.Y))));
            long before = threads.getCurrentThreadAllocatedBytes();
            stage.tick(120);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }

        assertThat(least).isZero();
    }

    /** Turns the part round at set ticks, and asks twice. */
    static final class ShuttleSystem extends SimSystem {
        ShuttleSystem() {
            super(Aspect.all(Touch.class));
        }

        @Override
        protected void process(Rows rows) {
            MovingParts parts = MovingParts.of(world);
            long part = parts.entity("it");
            if (tick() % 20 == 0) {
                parts.stop(part);
                parts.forward(part);
            } else if (tick() % 20 == 9) {
                parts.back(part);
            } else if (tick() % 20 == 14) {
                parts.stop(part);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Phase.class)
    void aRiderKeepsItsPlaceWhateverPhaseStartsAndStopsThePart(Phase phase) {
        Level level = hall.movingPart(slab().move(600, 0, 300, 1).build()).build();
        stage = new Stage(ArenaRules.builder(level).build(), Game.builder().system(phase, ShuttleSystem::new));
        parts = MovingParts.of(stage.simulation);
        entity = parts.entity("it");
        Mover body = stage.spawn(0, 0, 8, 0);

        for (int tick = 0; tick < 100; tick++) {
            stage.tick(1);
            assertThat(new double[] {body.x(), body.z() - 8})
                    .containsExactly(new double[] {pose()[0], pose()[2]}, within(0.01));
        }
        assertThat(body.x()).isGreaterThan(100);
    }

    /** Calls the lift for whoever stands in the volume. */
    static final class CallSystem extends SimSystem {
        CallSystem() {
            super(Aspect.all(Touch.class));
        }

        @Override
        protected void process(Rows rows) {
            MovingParts parts = MovingParts.of(world);
            for (int i = 0; i < rows.size(); i++) {
                if (get(Touch.VOLUME, rows.get(i)) == 0) {
                    parts.forward(parts.entity("it"));
                }
            }
        }
    }

    @Test
    void itAllRollsBackAndSurvivesAsBytes() {
        Level level = hall.movingPart(slab().moveAndTurn(0, 50, 90, 180, 1)
                        .pause(0.2)
                        .moveAndTurn(0, -50, -90, 180, 1)
                        .build())
                .volume("call", 0, 0, 10, 300, 300, 20, 30)
                .spawnPoint(-200, 0, 0, 0)
                .build();
        MovementRules rules =
                MovementRules.fromBytes(ArenaRules.builder(level).build().toBytes());
        assertThat(rules.level()).isEqualTo(level);
        SplittableRandom random = new SplittableRandom(3);
        List<Long> bodies = new ArrayList<>();
        Set<Long> grounds = new HashSet<>();
        RollbackCheck.builder(Game.builder()
                        .module(rules)
                        .system(Phase.FORCES, CallSystem::new)
                        .build())
                .setUp(simulation -> {
                    rules.spawnMovingParts(simulation);
                    bodies.add(rules.spawn(simulation, level.spawnPoints().get(0)));
                })
                .eachTick(simulation -> {
                    long body = bodies.get(0);
                    grounds.add(simulation.get(body, Touch.GROUND));
                    simulation.set(body, Input.FORWARD, 1);
                    simulation.set(body, Input.JUMP, random.nextInt(50) == 0);
                    simulation.set(
                            body,
                            Input.YAW,
                            Angle.toward(-simulation.get(body, Movement.X), -simulation.get(body, Movement.Y)));
                })
                .ticks(400)
                .run();
        assertThat(grounds).hasSize(2);
    }
}
