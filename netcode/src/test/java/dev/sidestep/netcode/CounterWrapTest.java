package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Packet, segment, event and visit numbers start just below their wrap on every connection. */
class CounterWrapTest {
    record Count(int value) {}

    private static final MessageTypes COUNTS =
            MessageTypes.builder().reliable(Count.class).build();

    /** What a player saw of a short match, apart from tick numbers and ids. */
    private static List<Object> play(long startTick, int generation) {
        Stepper stepper =
                new Stepper(1, Pucks.builder().build(), server -> {}, cell -> Diagnostics.startTick(cell, startTick));
        for (int slot = 0; slot < 4; slot++) {
            Internals.of(stepper.world()).entities().rootIds().age(slot, generation);
        }
        Player watcher = stepper.join(roundTrip(100).withLossPercent(10)).roam(1);
        Player other = stepper.join(roundTrip(100).withLossPercent(10)).roam(2);
        List<Object> seen = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            long puck = stepper.spawnPuck(i, 0);
            stepper.runMillis(1000);
            seen.add(watcher.client.view().getDouble(puck, Puck.X));
            seen.add(watcher.client.view().getDouble(watcher.avatar(), Puck.X));
            seen.add(watcher.client.view().getDouble(other.avatar(), Puck.X));
            stepper.world().despawn(puck);
        }
        watcher.told.forEach(told -> seen.add(told.what()));
        seen.add(stepper.server.count(Counter.LATE_INPUTS));
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
        return seen;
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 20, 31, 32})
    void nothingChangesWhenTicksFramesAndGenerationsStartJustBelowAWrap(int bits) {
        assertThat(play((1L << bits) - 96, EntityIds.MAX_GENERATION - 3)).isEqualTo(play(0, 0));
    }

    @Test
    void inputsEventsAndMessagesRunPastASecondWrap() {
        int total = 66_000;
        List<Integer> heard = new ArrayList<>();
        PuckHandler handler = new PuckHandler() {
            private int sent;

            @Override
            public void afterTick(Cell cell) {
                if (!cell.members().isEmpty() && sent < total) {
                    cell.broadcast(new Count(sent++));
                    cell.simulation().emit(Pucks.BURST, cell.members().get(0).avatar());
                }
            }

            @Override
            public void onMessage(Cell cell, Connection member, Record message) {
                heard.add(((Count) message).value());
            }
        };
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.messages(COUNTS),
                cell -> Diagnostics.startTick(cell.handler(handler).snapshotRateHz(60), 65_500));
        Player player = stepper.join(roundTrip(60).withLossPercent(2), client -> client.messages(COUNTS));
        for (int i = 0; i < total; i++) {
            player.client.send(new Count(i));
            stepper.runMillis(16);
        }
        stepper.runMillis(50_000);

        List<Integer> all = IntStream.range(0, total).boxed().toList();
        assertThat(heard).isEqualTo(all);
        assertThat(player.messages).isEqualTo(all.stream().map(Count::new).toList());
        assertThat(player.told.stream()
                        .filter(told -> told.what().equals("burst"))
                        .count())
                .isEqualTo(total);
        assertThat(stepper.server.count(Counter.LATE_INPUTS)).isLessThan(total / 100);
        assertThat(stepper.server.count(Counter.INPUT_TICKS)).isGreaterThan(total);
        assertThat(stepper.server.count(Counter.REJECTED_PACKETS)).isZero();
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void aClientMovesBetweenCellsPastASecondWrapOfItsVisits() {
        Stepper stepper = new Stepper(1);
        Cell other = stepper.server
                .newCell("other")
                .game(stepper.game)
                .handler(new PuckHandler())
                .open();
        Player player = stepper.join(roundTrip(10));
        for (int move = 0; move < 260; move++) {
            Cell to = move % 2 == 0 ? other : stepper.cell;
            stepper.connectionOf(player).moveTo(to);
            stepper.runUntil(() -> player.client.cellName().orElse("").equals(to.name()) && player.avatar() != 0);
            assertThat(player.avatar()).isEqualTo(to.members().get(0).avatar());
        }
    }

    @Test
    void anEntityThatIsIdleForMoreThanHalfTheSequenceRangeIsSeenToMove() {
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> {}, cell -> cell.snapshotRateHz(60));
        long puck = stepper.spawnPuck(10, 0);
        Player player = stepper.join(roundTrip(60));
        stepper.runMillis(600_000);
        assertThat(player.client.count(Counter.SNAPSHOTS)).isGreaterThan(1 << 15);

        stepper.world().set(puck, Puck.X, Fixed.of(20));
        stepper.runMillis(300);
        assertThat(player.client.view().getDouble(puck, Puck.X)).isEqualTo(20);
    }
}
