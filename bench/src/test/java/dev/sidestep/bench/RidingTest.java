package dev.sidestep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.Bodies;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.View;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.status.Counter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving parts over a link of 150 ms with 5% loss, on sectors and on meshes. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class RidingTest {
    /** Opens the door for whoever comes near it. */
    static final class DoorSystem extends SimSystem {
        DoorSystem() {
            super(Aspect.all(Touch.class));
        }

        @Override
        protected void process(Rows rows) {
            MovingParts parts = MovingParts.of(world);
            for (int i = 0; i < rows.size(); i++) {
                if (get(Touch.VOLUME, rows.get(i)) == 0 && parts.entity("door") != Simulation.NO_ENTITY) {
                    parts.forward(parts.entity("door"));
                }
            }
        }
    }

    private final Venue venue;
    private final MovementRules rules;
    private final Game game;
    private final Cell cell;
    private final long lift;

    RidingTest(boolean ofMeshes) {
        Level.Builder hall = ofMeshes
                ? Level.builder()
                        .mesh(Mesh.builder()
                                .box(-3000, -3000, 0, 3000, 3000, 900)
                                .build())
                : Level.builder().room(0, 900, Outline.rectangle(-3000, -3000, 3000, 3000));
        Level level = hall.movingPart(MovingPart.builder(
                                "lift",
                                Mesh.builder().box(-300, -300, 0, 300, 300, 8).build())
                        .moveAndTurn(200, 0, 300, 90, 2)
                        .build())
                .movingPart(MovingPart.builder(
                                "door",
                                Mesh.builder()
                                        .box(1000, 900, 0, 1008, 1100, 128)
                                        .build())
                        .move(0, 0, 120, 0.5)
                        .pause(1)
                        .move(0, 0, -120, 0.5)
                        .build())
                .volume("doorway", 1000, 1000, 50, 100, 200, 100, 0)
                .build();
        rules = ArenaRules.builder(level).build();
        game = Game.builder()
                .module(rules)
                .system(Phase.REACTION, DoorSystem::new)
                .build();
        venue = new Venue(game, options -> {});
        cell = venue.cell;
        rules.spawnMovingParts(cell.simulation());
        lift = MovingParts.of(cell.simulation()).entity("lift");
    }

    @AfterEach
    void close() {
        venue.close();
    }

    private Client join(double x, double y) {
        long body = rules.spawn(cell.simulation(), SpawnPoint.ofFixed(Fixed.of(x), Fixed.of(y), 0));
        Bodies.of(cell.simulation()).teleport(body, Fixed.of(x), Fixed.of(y), Fixed.of(10));
        return venue.join(body);
    }

    private void startLift() {
        MovingParts.of(cell.simulation()).loop(lift);
        venue.play(1);
    }

    @Test
    void walkingAndJumpingOnALiftCausesNoCorrection() {
        Client rider = join(0, 0);
        startLift();
        long corrections = rider.count(Counter.CORRECTIONS);
        for (int second = 0; second < 12; second++) {
            rider.controls().set(Input.FORWARD, second % 2 == 0 ? 1 : -1);
            rider.controls().set(Input.JUMP, second % 3 == 0);
            venue.play(0.15);
            rider.controls().set(Input.FORWARD, 0);
            rider.controls().set(Input.JUMP, false);
            venue.play(0.85);
        }
        venue.play(1);
        assertThat(cell.simulation().get(rider.avatar(), Touch.GROUND)).isEqualTo(lift);
        assertThat(rider.count(Counter.CORRECTIONS)).isEqualTo(corrections);
    }

    @Test
    void openingADoorAndWalkingThroughCausesNoCorrection() {
        Client walker = join(700, 1000);
        long corrections = walker.count(Counter.CORRECTIONS);
        for (int way : new int[] {1, -1, 1}) {
            walker.controls().set(Input.FORWARD, way);
            venue.play(2);
            assertThat((walker.view().getDouble(walker.avatar(), Movement.X) - 1000) * way)
                    .isGreaterThan(100);
            walker.controls().set(Input.FORWARD, 0);
            venue.play(2);
        }
        assertThat(walker.count(Counter.CORRECTIONS)).isEqualTo(corrections);
    }

    @Test
    void everyRiderIsDrawnStandingOnIt() {
        long other = join(100, 0).avatar();
        Client rider = join(-100, 0);
        Client onlooker = join(-1500, 0);
        startLift();
        double[] pose = new double[4];
        venue.play(8, () -> {
            for (Client client : List.of(rider, onlooker)) {
                View view = client.view();
                MovingParts.of(client.simulation()).pose(lift, view.shownTick(), pose);
                assertThat(view.getDouble(other, Movement.Z)).isCloseTo(pose[2] + 8, within(0.05));
                assertThat(view.getDouble(other, Movement.X))
                        .isCloseTo(pose[0] + 100 * Math.cos(pose[3]), within(0.05));
            }
        });
    }

    private void assertDrawnOnTheLift(Client client, long rider) {
        double[] pose =
                MovingParts.of(client.simulation()).pose(lift, client.view().shownTick(), new double[4]);
        assertThat(client.view().getDouble(rider, Movement.Z)).isCloseTo(pose[2] + 8, within(0.05));
    }

    @Test
    void alsoByALateJoinerAndThroughAPause() {
        long rider = join(100, 0).avatar();
        startLift();
        Client late = join(-1500, 0);

        for (boolean isPaused : new boolean[] {false, true, false}) {
            cell.setPaused(isPaused);
            venue.play(1.3, () -> assertDrawnOnTheLift(late, rider));
        }
    }

    @Test
    void andInARecording(@TempDir Path folder) {
        long rider = join(100, 0).avatar();
        Path file = folder.resolve("ride.sidestep");
        Recorder recorder = Recorder.builder(file).waitForDisk(true).start(cell);
        startLift();
        MovingParts.of(cell.simulation()).back(lift);
        venue.play(0.5);
        recorder.close();

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.verify(game)).isEmpty();
            Playback playback = Playback.builder(recording, game).build();
            for (; !playback.isAtEnd(); playback.advance(Venue.FRAME_NS)) {
                double[] pose = MovingParts.of(playback.simulation()).pose(lift, playback.shownTick(), new double[4]);
                assertThat(playback.getDouble(rider, Movement.Z)).isCloseTo(pose[2] + 8, within(0.05));
            }
        }
    }

    @Test
    void aShotFindsARiderOnTheLiftAsItIsInTheTickOfTheCommand() {
        long rider = join(100, 0).avatar();
        join(-1500, 0);
        startLift();

        // The shooter drew it up to two ticks earlier, and the lift rises by 2.5 units in each.
        venue.play(
                4,
                () -> assertThat(Fixed.toUnits(
                                cell.asSeenBy(cell.members().get(1)).get(rider, Movement.Z)))
                        .isCloseTo(Fixed.toUnits(cell.simulation().get(rider, Movement.Z)), within(2 * 2.5 + 0.25)));
    }

    @Test
    void aPartThatFollowsItsPathCostsNoBandwidth() {
        join(-1500, 0);
        long stillBytes = bytesSentIn(10);
        startLift();
        assertThat(bytesSentIn(10)).isLessThan(stillBytes * 102 / 100);
    }

    private long bytesSentIn(double seconds) {
        long before = venue.server.count(Counter.SENT_BYTES);
        venue.play(seconds);
        return venue.server.count(Counter.SENT_BYTES) - before;
    }
}
