package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server passes a player's waiting commands on to the clients that predict it for being near. */
class InputForwardingTest {
    private static final int DISTANCE = 200;

    /** Odd, so that the flips fall on snapshots and between them by turns. */
    private static final int TICKS_PER_FLIP = 31;

    public static final class Radio extends SimComponent {
        static final Field CHANNEL = Field.axis("channel", 0, 100).sentToOwner();
        static final Field HEARD = Field.integer("heard", 0, 1 << 30);
    }

    /** A contact that never ends: each radio adds up where all pilots aim. */
    static final class RadioSystem extends SimSystem {
        RadioSystem() {
            super(Aspect.all(Radio.class));
        }

        @Override
        protected void process(Rows rows) {
            Rows pilots = rowsWith(Pilot.class);
            for (int i = 0; i < rows.size(); i++) {
                for (int j = 0; j < pilots.size(); j++) {
                    column(Radio.HEARD)[rows.get(i)] += get(Pilot.AIM, pilots.get(j)) >>> 16;
                }
            }
        }
    }

    private Consumer<Simulation> beforeTick = world -> {};

    private Stepper stepper = stepper(cell -> {});

    private Stepper stepper(Consumer<Cell.Builder> options) {
        Game game = Pucks.builder()
                .components(Radio.class)
                .system(Phase.REACTION, RadioSystem::new)
                .build();
        CellHandler handler = new CellHandler() {
            @Override
            public void onJoin(Cell cell, Connection member) {
                for (int player = 0; player < member.localPlayers(); player++) {
                    member.setAvatar(player, cell.simulation().spawn(Puck.class, Pilot.class, Radio.class));
                }
            }

            @Override
            public void beforeTick(Cell cell) {
                beforeTick.accept(cell.simulation());
            }
        };
        return new Stepper(
                1,
                game,
                server -> {},
                options.andThen(cell -> cell.predictionRadius(DISTANCE).handler(handler)));
    }

    private Player join() {
        return stepper.join(roundTrip(150));
    }

    /** Turns in every tick, by a step that varies. */
    private static Player turning(Player player) {
        player.eachTick = controls ->
                controls.set(Pilot.AIM, (int) (player.client.simulation().tick() % 7) << 16);
        return player;
    }

    private long inTenSeconds(LongSupplier total) {
        long before = total.getAsLong();
        stepper.runMillis(10_000);
        return total.getAsLong() - before;
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 1", "10, 0", "10, 1"})
    void aChangeOfInputIsKnownMoreThanATickSoonerThanFromSnapshots(int lossPercent, int localPlayer) {
        Player watcher = stepper.join(roundTrip(150).withLossPercent(lossPercent), client -> client.localPlayers(2));
        Player other = stepper.join(roundTrip(150), client -> client.localPlayers(2));
        stepper.runMillis(3000);
        long target = other.client.avatar(localPlayer);
        long bystander = other.client.avatar(1 - localPlayer);
        stepper.cell.setRemoteMode(target, RemoteMode.PREDICT);
        other.eachTick = unused -> other.client
                .controls(localPlayer)
                .set(Pilot.AIM, aimIn(other.client.simulation().tick() + 1));
        long[] wrongTicks = {0};
        watcher.eachTick = unused -> {
            SimulationReader seen = watcher.client.simulation();
            wrongTicks[0] += seen.get(target, Pilot.AIM) == aimIn(seen.tick()) ? 0 : 1;
            assertThat(seen.get(bystander, Pilot.AIM)).isZero();
        };
        stepper.runMillis(1000);

        long forwarded = inTenSeconds(() -> wrongTicks[0]);
        stepper.connectionOf(watcher).setPredictionRadius(0);
        stepper.runMillis(1000);
        long fromSnapshots = inTenSeconds(() -> wrongTicks[0]);

        long flips = 600 / TICKS_PER_FLIP;
        assertThat(forwarded).isPositive().isLessThan(fromSnapshots - flips);
        assertThat(watcher.client.count(Counter.REJECTED_PACKETS)).isZero();
    }

    private static int aimIn(long tick) {
        return (int) (tick / TICKS_PER_FLIP % 2) << 16;
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 30, 60})
    void noSnapshotContradictsAContactWithACloseTurningPlayer(int snapshotRateHz) {
        stepper = stepper(cell -> cell.snapshotRateHz(snapshotRateHz));
        Player watcher = join();
        turning(join());
        stepper.runMillis(3000);

        assertThat(inTenSeconds(() -> watcher.client.count(Counter.AVATAR_CORRECTIONS)))
                .isZero();
    }

    @Test
    void onlyAClosePlayersChangeIsWorthAPacketOfItsOwn() {
        Player watcher = join();
        Player other = join();
        LongSupplier packets = () -> stepper.connectionOf(watcher).count(Counter.SENT_PACKETS);
        stepper.runMillis(3000);
        assertThat(inTenSeconds(packets)).as("close and steady").isEqualTo(300);

        turning(other);
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets)).as("close and turning").isEqualTo(600);

        stepper.world().set(other.avatar(), Puck.X, Fixed.of(DISTANCE / 2 + 1));
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets)).as("further off").isEqualTo(300);

        stepper.world().set(other.avatar(), Puck.X, 0);
        stepper.cell.setRemoteMode(other.avatar(), RemoteMode.PREDICT);
        stepper.connectionOf(watcher).setPredictionRadius(0);
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets))
                .as("predicted, but not for being near")
                .isEqualTo(300);
    }

    @Test
    void aLimitOnBandwidthHolds() {
        Player watcher = join();
        turning(join());
        LongSupplier bytes = () -> stepper.connectionOf(watcher).count(Counter.SENT_BYTES);
        stepper.runMillis(3000);
        assertThat(inTenSeconds(bytes)).isGreaterThan(21_000);

        stepper.connectionOf(watcher).setBandwidth(2000);
        assertThat(inTenSeconds(bytes)).isLessThanOrEqualTo(20_000);
    }

    @Test
    void anInputThatOnlyItsOwnerIsSentIsNotForwarded() {
        Player watcher = join();
        Player other = join();
        other.eachTick = controls ->
                controls.set(Radio.CHANNEL, (int) (1 + other.client.simulation().tick() % 99));

        assertIsNeverTold(watcher, other, Radio.CHANNEL);
        assertThat(stepper.world().get(other.avatar(), Radio.CHANNEL)).isPositive();
    }

    @Test
    void norIsOneThatTheGameOverrules() {
        Player watcher = join();
        Player other = join();
        long frozen = other.avatar();
        beforeTick = world -> world.set(frozen, Pilot.PUSH_X, 0);
        other.eachTick =
                controls -> controls.set(Pilot.PUSH_X, other.client.simulation().tick() % 2 == 0 ? 1 : -1);

        assertIsNeverTold(watcher, other, Pilot.PUSH_X);
    }

    private void assertIsNeverTold(Player watcher, Player other, Field input) {
        stepper.runMillis(3000);
        assertThat(watcher.client.view().isPredicted(other.avatar())).isTrue();
        watcher.afterFrame = () -> assertThat(watcher.client.simulation().get(other.avatar(), input))
                .isZero();
        assertThat(inTenSeconds(() -> stepper.connectionOf(watcher).count(Counter.SENT_PACKETS)))
                .isEqualTo(300);
    }

    @Test
    void aPlayerWhoIsHiddenOrLeavesIsNoLongerToldOf() {
        boolean[] isHidden = {false};
        stepper = stepper(cell -> cell.interestRule(sighting -> !isHidden[0]));
        Player watcher = join();
        Player other = turning(join());
        LongSupplier packets = () -> stepper.connectionOf(watcher).count(Counter.SENT_PACKETS);
        stepper.runMillis(3000);

        isHidden[0] = true;
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets)).isEqualTo(300);

        isHidden[0] = false;
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets)).isEqualTo(600);

        other.client.close();
        stepper.runMillis(1000);
        assertThat(inTenSeconds(packets)).isEqualTo(300);
    }
}
