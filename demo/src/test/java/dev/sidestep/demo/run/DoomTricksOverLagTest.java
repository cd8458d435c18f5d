package dev.sidestep.demo.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.game.Guest;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tricks turn on single bits, so they show any difference between a prediction and the server. */
class DoomTricksOverLagTest {
    private static final long STEP_NS = 5_000_000;
    private static final long LENGTH_NS = Duration.ofSeconds(8).toNanos();

    private record Keys(int forward, int side, int yaw) {}

    private record Place(int x, int y) {}

    private final Guest guest = new Guest("Runner");
    private final Deque<Keys> script = new ArrayDeque<>();
    private final Map<Long, Place> predicted = new HashMap<>();
    private final Map<Long, Place> served = new HashMap<>();

    @ParameterizedTest(name = "forced rollback: {0}")
    @ValueSource(booleans = {false, true})
    void aWallrunIsPredicted(boolean forceRollback) {
        hold(110, 50, 50, 132);

        play(room(Outline.rectangle(-200, -6000, 200, 6000), 184, 0), forceRollback);

        assertThat(longestPredictedMove()).isCloseTo(47.07, within(0.01));
    }

    @ParameterizedTest(name = "forced rollback: {0}")
    @ValueSource(booleans = {false, true})
    void aVoidGlideIsPredicted(boolean forceRollback) {
        MovementRules rules = room(Outline.of(0, 0, 0, 400, 400, 400), 100, 300);
        hold(40, 50, 0, -45);
        hold(40, 50, 50, 58);

        play(rules, forceRollback);

        assertThat(longestPredictedMove()).isCloseTo(47.77, within(0.01));
        assertThat(predicted.values()).anyMatch(place -> rules.sectorAt(place.x, place.y) == Sector.NONE);
    }

    private static MovementRules room(Outline outline, int spawnX, int spawnY) {
        Level level = Level.builder()
                .room(0, 128, outline)
                .spawnPoint(spawnX, spawnY, 0)
                .build();
        return DoomRules.builder(level).contact(false).build();
    }

    private void hold(int ticks, int forward, int side, double yawDegrees) {
        script.addAll(Collections.nCopies(ticks, new Keys(forward, side, Angle.ofDegrees(yawDegrees) & 0xFFFF_0000)));
    }

    /** Plays the script at 200 ms, and checks that every tick went on the server as it was first predicted. */
    private void play(MovementRules rules, boolean forceRollback) {
        int scriptTicks = script.size();
        MemoryNetwork network = new MemoryNetwork(1);
        Transport serverEnd = network.listen();
        LinkConditions lag = LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(200));
        try (Server server =
                        Server.builder(serverEnd).messages(Instagib.MESSAGES).build();
                Client client = Diagnostics.forceRollback(
                                guest.prepare(Client.builder(new LinkConditioner(network.connect(serverEnd), lag, 1)))
                                        .listener(new Runner()),
                                forceRollback)
                        .build()) {
            Simulation authority = Arena.builder(rules).open(server).cell().simulation();
            for (long nowNs = 0; nowNs < LENGTH_NS; nowNs += STEP_NS) {
                server.poll(nowNs);
                authority.forEach(Movement.class, body -> served.put(authority.tick(), placeOf(authority, body)));
                client.poll(nowNs);
            }

            assertThat(predicted).hasSize(scriptTicks);
            assertThat(served).containsAllEntriesOf(predicted);
            assertThat(client.count(Counter.AVATAR_CORRECTIONS)).isZero();
        }
    }

    private double longestPredictedMove() {
        return predicted.entrySet().stream()
                .mapToDouble(to -> {
                    Place from = predicted.getOrDefault(to.getKey() - 1, to.getValue());
                    return Math.hypot(to.getValue().x - from.x, to.getValue().y - from.y) / Fixed.ONE;
                })
                .max()
                .orElseThrow();
    }

    private static Place placeOf(SimulationReader simulation, long body) {
        return new Place(simulation.get(body, Movement.X), simulation.get(body, Movement.Y));
    }

    private final class Runner implements ClientListener {
        @Override
        public void onJoin(Client client) {
            guest.onJoin(client);
        }

        @Override
        public void beforeTick(Client client) {
            if (isRunning(client)) {
                client.controls().set(Input.FORWARD, script.element().forward);
                client.controls().set(Input.SIDE, script.element().side);
                client.controls().set(Input.YAW, script.element().yaw);
            }
        }

        @Override
        public void afterTick(Client client) {
            if (isRunning(client)) {
                script.remove();
                predicted.put(client.simulation().tick(), placeOf(client.simulation(), client.avatar()));
            }
        }

        private boolean isRunning(Client client) {
            return client.avatar() != Simulation.NO_ENTITY && !script.isEmpty();
        }
    }
}
