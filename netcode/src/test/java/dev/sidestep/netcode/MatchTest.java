package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.transport.LinkConditions;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MatchTest {
    private static Stepper play(Game game, LinkConditions link, RemoteMode mode, boolean forceRollback) {
        Stepper stepper = new Stepper(1, game, server -> {}, cell -> {});
        for (int i = 0; i < 4; i++) {
            stepper.connect(link, client -> Diagnostics.forceRollback(client.remoteMode(mode), forceRollback))
                    .roam(i);
        }
        stepper.runMillis(10_000);
        return stepper;
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void onACleanLinkNothingIsLateCorrectedOrDrawnAstray(RemoteMode mode) {
        Stepper stepper = play(Pucks.builder().build(), roundTrip(250), mode, false);
        Player watcher = stepper.players.get(0);
        DoubleSummaryStatistics errorUnits = new DoubleSummaryStatistics();
        watcher.afterFrame = () -> stepper.audit.measureRemoteErrors(watcher.client, errorUnits);
        stepper.runMillis(5000);

        assertThat(stepper.server.count(Counter.INPUT_TICKS)).isGreaterThan(3000);
        assertThat(stepper.server.count(Counter.LATE_INPUTS)).isZero();
        assertThat(stepper.server.count(Counter.REJECTED_PACKETS)).isZero();
        assertThat(stepper.audit.checkedStates()).isGreaterThan(6000);
        assertThat(stepper.audit.mismatches()).isZero();
        for (Player player : stepper.players) {
            assertThat(player.corrections).isEmpty();
            assertThat(player.client.count(Counter.REJECTED_PACKETS)).isZero();
            assertThat(player.client.count(Counter.UNDERRUN_FRAMES)).isZero();
            assertThat(player.told).noneMatch(told -> told.what().startsWith("withdrawn"));
        }
        assertThat(errorUnits.getCount()).isGreaterThan(1500);
        assertThat(errorUnits.getMax()).isLessThan(mode == RemoteMode.SIMULATE ? 0.01 : 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void onATerribleLinkDecodedStateStillEqualsTheServers(RemoteMode mode) {
        LinkConditions terrible = roundTrip(400)
                .withJitter(Duration.ofMillis(80))
                .withLossPercent(25)
                .withDuplicatePercent(10);
        Stepper stepper = play(Pucks.builder().build(), terrible, mode, false);
        stepper.runMillis(30_000);

        assertThat(stepper.audit.checkedStates()).isGreaterThan(6000);
        assertThat(stepper.audit.mismatches()).isZero();
        assertThat(stepper.players).allMatch(player -> player.client.isInCell());
        assertThat(stepper.server.count(Counter.INPUT_TICKS)).isGreaterThan(4 * 60 * 30);
        assertThat(stepper.server.count(Counter.LATE_INPUTS))
                .isLessThan(stepper.server.count(Counter.INPUT_TICKS) / 20);
        assertThat(stepper.players).allMatch(player -> player.client.count(Counter.REJECTED_PACKETS) == 0);
    }

    @Test
    void aRollbackOnEverySnapshotChangesNothing() {
        Player straight = play(Pucks.builder().build(), roundTrip(250), RemoteMode.INTERPOLATE, false)
                .players
                .get(0);
        Player forced = play(Pucks.builder().build(), roundTrip(250), RemoteMode.INTERPOLATE, true)
                .players
                .get(0);

        assertThat(forced.client.count(Counter.REPLAYED_TICKS))
                .isGreaterThan(straight.client.count(Counter.REPLAYED_TICKS) + 4000);
        assertThat(forced.predictedHash).isEqualTo(straight.predictedHash);
        assertThat(forced.told).isEqualTo(straight.told);
    }

    /** Nudges each pilot on every tenth tick that this object has seen, which no rollback undoes. */
    static final class HidingSystem extends SimSystem {
        private int ticksSeen;

        HidingSystem() {
            super(Aspect.all(Pilot.class));
        }

        @Override
        protected void process(Rows rows) {
            ticksSeen++;
            for (int i = 0; i < rows.size() && ticksSeen % 10 == 0; i++) {
                column(Puck.X)[rows.get(i)]++;
            }
        }
    }

    @Test
    void aSystemThatKeepsStateOutsideAColumnFailsThatCheck() {
        Game game = Pucks.builder().system(Phase.REACTION, HidingSystem::new).build();
        Player straight = play(game, roundTrip(250), RemoteMode.INTERPOLATE, false)
                .players
                .get(0);
        Player forced =
                play(game, roundTrip(250), RemoteMode.INTERPOLATE, true).players.get(0);

        assertThat(forced.predictedHash).isNotEqualTo(straight.predictedHash);
        assertThat(forced.corrections.get(0))
                .matches("at tick \\d+, Puck.x was predicted as .+, but the server had .+");
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void onceWarmTicksRollbacksEncodingAndDecodingAllocateNothing(RemoteMode mode) {
        Stepper stepper = play(Pucks.builder().build(), roundTrip(100).withLossPercent(5), mode, true);
        stepper.players.forEach(player -> player.keepsNotes = false);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long leastBytes = Long.MAX_VALUE;
        for (int round = 0; round < 20 && leastBytes > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            stepper.runMillis(10_000);
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(leastBytes).isZero();
        assertThat(stepper.players)
                .allMatch(player -> player.client.isInCell() && player.client.count(Counter.REPLAYED_TICKS) > 1000);
    }
}
