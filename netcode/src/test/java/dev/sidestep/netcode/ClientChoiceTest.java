package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No choice of a client fails a cell, and no entity is too wide to send. */
class ClientChoiceTest {
    private static Field[] fields(int count, IntFunction<Field> field) {
        return IntStream.range(0, count).mapToObj(field).toArray(Field[]::new);
    }

    public static final class Keys extends SimComponent {
        static final Field[] ALL = fields(50, i -> Field.button("key" + i));
    }

    public static final class Wide extends SimComponent {
        static final Field[] ALL = fields(900, i -> Field.integer("value" + i, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    private final Game game = Pucks.builder().components(Keys.class, Wide.class).build();

    @Test
    void simulatingEntitiesWithManyInputsAtALowSnapshotRateWorks() {
        Stepper stepper = new Stepper(1, game, server -> {}, cell -> cell.snapshotRateHz(15));
        long other = stepper.world().spawn(Puck.class, Pilot.class, Keys.class);
        stepper.world().set(other, Keys.ALL[49], 1);
        Player player = stepper.join(roundTrip(100));
        player.client.setRemoteMode(RemoteMode.SIMULATE);
        stepper.runMillis(1000);

        assertThat(player.client.simulation().get(other, Keys.ALL[49])).isOne();
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void anEntityThatIsLargerThanAPacketArrivesWhole(RemoteMode mode) {
        Stepper stepper = new Stepper(1, game, server -> {}, cell -> {});
        Simulation world = stepper.world();
        long wide = world.spawn(Wide.class);
        stepper.cell.setRemoteMode(wide, mode);
        Player player =
                stepper.join(roundTrip(100).withJitter(Duration.ofMillis(10)).withLossPercent(5));
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 5; round++) {
            Arrays.stream(Wide.ALL).forEach(field -> world.set(wide, field, random.nextInt()));
            stepper.runMillis(2000);

            assertThat(Wide.ALL)
                    .allMatch(field -> player.client.simulation().get(wide, field) == world.get(wide, field));
        }
        assertThat(stepper.server.count(Counter.LARGEST_PACKET_BYTES)).isBetween(1150L, 1200L);
        assertThat(stepper.audit.mismatches()).isZero();
    }

    private long wideUpdatesUnderJitterOf(int millis) {
        Stepper stepper = new Stepper(1, game, server -> server.bandwidth(400_000), cell -> {});
        Simulation world = stepper.world();
        long[] wides = {world.spawn(Wide.class), world.spawn(Wide.class), world.spawn(Wide.class)};
        Player player = stepper.join(roundTrip(100).withJitter(Duration.ofMillis(millis)));
        SplittableRandom random = new SplittableRandom(1);
        for (int elapsed = 0; elapsed < 5000; elapsed += 25) {
            for (long wide : wides) {
                Arrays.stream(Wide.ALL).forEach(field -> world.set(wide, field, random.nextInt()));
            }
            stepper.runMillis(25);
        }
        return player.client.count(Counter.ENTITY_UPDATES);
    }

    @Test
    void fragmentsOfSeveralWideEntitiesMayBeMixedOnTheirWay() {
        assertThat(wideUpdatesUnderJitterOf(20)).isGreaterThan(wideUpdatesUnderJitterOf(0) * 3 / 4);
    }

    static final class OverflowSystem extends SimSystem {
        OverflowSystem() {
            super(Aspect.all(Dart.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                column(Dart.TICKS_LEFT)[rows.get(i)] = Pucks.DART_TICKS + 1;
            }
        }
    }

    @Test
    void aValueOutOfRangeThatOnlySimulatorsAreSentDoesNotFailTheCell() {
        Game faulty =
                Pucks.builder().system(Phase.REACTION, OverflowSystem::new).build();
        Stepper stepper = new Stepper(1, faulty, server -> {}, cell -> {});
        long dart = stepper.world().spawn(Dart.class);
        Player player = stepper.join(roundTrip(100), client -> client.remoteMode(RemoteMode.SIMULATE));
        stepper.runMillis(1000);

        assertThat(stepper.cell.isOpen()).isTrue();
        assertThat(player.client.simulation().exists(dart)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCellCanForbidSimulating(boolean isAllowed) {
        Stepper stepper = new Stepper(1, game, server -> {}, cell -> cell.allowSimulating(isAllowed));
        long puck = stepper.spawnPuck(0, 0);
        stepper.world().set(puck, Puck.VX, 5);
        Player player = stepper.join(roundTrip(100), client -> client.remoteMode(RemoteMode.SIMULATE));
        stepper.runMillis(1000);

        assertThat(player.client.simulation().get(puck, Puck.VX)).isEqualTo(isAllowed ? 5 : 0);
    }
}
