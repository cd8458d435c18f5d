package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.internal.poll.WorkerPool;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ThreadsTest {
    /** Everything that a match of two cells leaves behind. */
    private static List<Long> play(int threads) {
        Stepper stepper = new Stepper(
                3, Pucks.builder().build(), server -> server.threads(threads), cell -> cell.snapshotRateHz(60));
        try (Server server = stepper.server) {
            Cell other = server.newCell("other")
                    .game(stepper.game)
                    .handler(new Stepper.PuckHandler())
                    .open();
            // Enough clients and entities that the work is shared.
            for (int i = 0; i < 56; i++) {
                RemoteMode mode = i % 8 == 1 ? RemoteMode.SIMULATE : RemoteMode.INTERPOLATE;
                stepper.connect(roundTrip(20 * (i % 8)).withLossPercent(i % 2 * 3), client -> client.remoteMode(mode))
                                .roam(i)
                                .frameNs =
                        1_000_000_000 / 30;
                IntStream.range(0, 3).forEach(unused -> other.simulation().spawn(Puck.class));
            }
            IntStream.range(0, 100).forEach(i -> stepper.spawnPuck(i, 0));
            stepper.runUntil(() -> stepper.cell.members().size() == 56);
            server.connections().subList(0, 3).forEach(connection -> connection.moveTo(other));
            stepper.runMillis(2500);

            assertThat(stepper.audit.checkedStates()).isGreaterThan(3000);
            assertThat(stepper.audit.mismatches()).isZero();
            List<Long> outcome = new ArrayList<>(
                    List.of(stepper.world().hash(), other.simulation().hash(), server.count(Counter.SNAPSHOT_BITS)));
            stepper.players.forEach(player -> outcome.add(player.predictedHash));
            return outcome;
        }
    }

    @Test
    void moreThreadsGiveTheSameStatesAndPacketsAndEndWithTheServer() {
        assertThat(play(3)).isEqualTo(play(1));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("sidestep-helper"));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPoolWorksSideBySideAndFinishesInOrderOnTheCallingThread() {
        Phaser meeting = new Phaser(2);
        Set<Integer> hands = ConcurrentHashMap.newKeySet();
        List<String> finished = new ArrayList<>();
        try (WorkerPool pool = new WorkerPool(2)) {
            pool.run(
                    4,
                    new WorkerPool.Job() {
                        @Override
                        public void work(int item, int hand) {
                            hands.add(hand);
                            meeting.arriveAndAwaitAdvance();
                        }

                        @Override
                        public void finish(int item) {
                            finished.add(item + Thread.currentThread().getName());
                        }
                    },
                    true);
        }
        String caller = Thread.currentThread().getName();
        assertThat(hands).containsExactlyInAnyOrder(0, 1);
        assertThat(finished).containsExactly(0 + caller, 1 + caller, 2 + caller, 3 + caller);
    }

    /** Notes where its hook is called. */
    static final class IndexSystem extends SimSystem {
        private final Set<String> callers;

        IndexSystem(Set<String> callers) {
            super(Aspect.all(Puck.class));
            this.callers = callers;
        }

        @Override
        protected void process(Rows rows) {}

        @Override
        protected void overwritten(int row) {
            boolean isInRule = StackWalker.getInstance()
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getClassName().endsWith("InterestManager")));
            callers.add(isInRule ? "the rule" : "the tick");
        }
    }

    @Test
    void whatAHandlerChangedIsAppliedBeforeARuleReadsOnSeveralThreads() {
        Set<String> callers = ConcurrentHashMap.newKeySet();
        Game game = Pucks.builder()
                .system(Phase.REACTION, () -> new IndexSystem(callers))
                .build();
        CellHandler handler = new PuckHandler() {
            @Override
            public void afterTick(Cell cell) {
                cell.members().forEach(member -> cell.simulation().markTeleported(member.avatar()));
            }
        };
        InterestRule rule =
                sighting -> sighting.member().cell().orElseThrow().simulation().hash() != 0;
        Stepper stepper = new Stepper(
                1,
                game,
                server -> server.threads(2),
                cell -> cell.handler(handler).interestRule(rule));
        try (Server server = stepper.server) {
            stepper.join(roundTrip(0));
            stepper.join(roundTrip(0));
            stepper.runMillis(200);

            assertThat(server.count(Counter.SNAPSHOTS)).isGreaterThan(10);
            assertThat(callers).containsExactly("the tick");
        }
    }

    static final class FaultySystem extends SimSystem {
        FaultySystem() {
            super(Aspect.all(Puck.class));
        }

        @Override
        protected void process(Rows rows) {
            throw new IllegalStateException("faulty");
        }
    }

    @Test
    void aSystemThatThrowsOnAnyThreadClosesOnlyItsCell() {
        List<String> failures = new ArrayList<>();
        ServerListener listener = new ServerListener() {
            @Override
            public void onCellFailure(Cell cell, Throwable failure) {
                failures.add(cell.name() + " " + failure.getMessage());
            }
        };
        Stepper stepper = new Stepper(
                1, Pucks.builder().build(), server -> server.threads(2).listener(listener), cell -> {});
        try (Server server = stepper.server) {
            server.newCell("bad")
                    .game(Pucks.builder()
                            .system(Phase.MOTION, FaultySystem::new)
                            .build())
                    .open();
            stepper.runMillis(1010);

            assertThat(failures)
                    .singleElement()
                    .asString()
                    .startsWith("bad FaultySystem failed at tick 1:")
                    .contains("faulty (at ThreadsTest.java:");
            assertThat(stepper.world().tick()).isEqualTo(60);
        }
    }
}
