package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An entity's life, as it reaches a client through lost, late and unacknowledged packets. */
class ReplicationTest {
    public static final class Cargo extends SimComponent {
        public static final Field WEIGHT = Field.integer("weight", 0, 1000);
        public static final LongField SERIAL = LongField.of("serial");
        public static final LongField OWNER = LongField.entity("owner");
    }

    private static final LinkConditions LINK = roundTrip(100);
    private static final LinkConditions DEAD = LINK.withLossPercent(100);

    private final Stepper stepper = new Stepper(
            1,
            Pucks.builder().components(Cargo.class).build(),
            server -> server.timeout(Duration.ofHours(1)),
            cell -> {});
    private final Simulation world = stepper.world();

    @AfterEach
    void allThatWasDecodedEqualsTheServers() {
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
        assertThat(stepper.players).allMatch(player -> player.client.count(Counter.REJECTED_PACKETS) == 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 400, 700, 1500})
    void anOldPacketLeavesTheEntityThatReusesAnIdUntouched(int lateMillis) {
        Player player = stepper.join(LINK);
        long old = stepper.spawnPuck(10, 0);
        world.set(old, Puck.VX, Fixed.ONE);
        stepper.runMillis(1000);
        OneWay.incoming(player.link).set(LINK.withDelay(Duration.ofMillis(lateMillis)));
        stepper.runMillis(70);
        world.despawn(old);
        stepper.runMillis(40);
        OneWay.incoming(player.link).set(LINK);
        long fresh = stepper.spawnPuck(-500, 7);
        assertThat(EntityIds.index(fresh)).isEqualTo(EntityIds.index(old));
        stepper.runUntil(() -> player.client.simulation().exists(fresh));

        player.afterFrame =
                () -> assertThat(player.client.view().getDouble(fresh, Puck.X)).isEqualTo(-500);
        stepper.runMillis(3000);
        assertThat(player.toldOf(old)).containsExactly("spawn", "despawn");
        assertThat(player.toldOf(fresh)).containsExactly("spawn");
    }

    @Test
    void aMotionlessEntityThatIsRemovedWhileAcksLagIsGoneForGood() {
        Player player = stepper.join(LINK);
        OneWay.outgoing(player.link).hold();
        long puck = stepper.spawnPuck(10, 0);
        stepper.runMillis(600);
        OneWay.incoming(player.link).set(DEAD);
        world.despawn(puck);
        stepper.runMillis(100);
        OneWay.outgoing(player.link).release();
        stepper.runMillis(500);
        OneWay.incoming(player.link).set(LINK);
        stepper.runMillis(5000);

        assertThat(player.toldOf(puck)).containsExactly("spawn", "despawn");
        assertThat(player.client.simulation().exists(puck)).isFalse();
    }

    @Test
    void aSpawnWhoseFirstFivePacketsAreLostAppearsOnce() {
        Player player = stepper.join(LINK);
        stepper.runMillis(1000);
        OneWay.incoming(player.link).set(DEAD);
        long puck = stepper.spawnPuck(10, 0);
        long sentBefore = stepper.server.count(Counter.SNAPSHOTS);
        stepper.runUntil(() -> stepper.server.count(Counter.SNAPSHOTS) == sentBefore + 5);
        stepper.step();
        OneWay.incoming(player.link).set(LINK);
        stepper.runMillis(3000);

        assertThat(player.client.count(Counter.SNAPSHOTS))
                .isLessThanOrEqualTo(stepper.server.count(Counter.SNAPSHOTS) - 5);
        assertThat(player.toldOf(puck)).containsExactly("spawn");
        assertThat(player.client.view().getDouble(puck, Puck.X)).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void decodedStateStaysRightWhileOnlyAcksAreLostForAMinute(RemoteMode mode) {
        Player deaf = stepper.join(LINK, client -> client.remoteMode(mode));
        stepper.join(LINK).roam(1);
        long doomed = stepper.spawnPuck(0, 0);
        stepper.runMillis(1000);
        OneWay.outgoing(deaf.link).set(DEAD);
        world.despawn(doomed);
        long born = stepper.spawnPuck(5, 0);
        stepper.runMillis(58_000);
        long updatesBefore = deaf.client.count(Counter.ENTITY_UPDATES);
        world.set(born, Puck.X, Fixed.of(77));
        stepper.runMillis(2000);

        assertThat(deaf.client.count(Counter.ENTITY_UPDATES)).isGreaterThan(updatesBefore + 20);
        assertThat(deaf.client.view().getDouble(born, Puck.X)).isEqualTo(77);
        assertThat(deaf.client.simulation().exists(doomed)).isFalse();
        OneWay.outgoing(deaf.link).set(LINK);
        stepper.runMillis(3000);
        assertThat(deaf.toldOf(born)).containsExactly("spawn");
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void componentsComeAndGoInPlayWithTheirWideFields(RemoteMode mode) {
        Player player = stepper.join(LINK.withLossPercent(15), client -> client.remoteMode(mode));
        SimulationReader copy = player.client.simulation();
        for (long entity : new long[] {stepper.spawnPuck(0, 0), player.avatar()}) {
            world.add(entity, Cargo.class);
            world.set(entity, Cargo.WEIGHT, 999);
            world.set(entity, Cargo.OWNER, player.avatar());
            for (long serial : new long[] {Long.MIN_VALUE, -1, 0x7FFF_FFFF_8000_0000L, 1L << 32, Long.MAX_VALUE}) {
                world.set(entity, Cargo.SERIAL, serial);
                stepper.runMillis(700);
                assertThat(copy.get(entity, Cargo.SERIAL)).isEqualTo(serial);
            }
            assertThat(copy.get(entity, Cargo.WEIGHT)).isEqualTo(999);
            assertThat(copy.get(entity, Cargo.OWNER)).isEqualTo(player.avatar());

            world.remove(entity, Cargo.class);
            stepper.runMillis(700);
            assertThat(copy.has(entity, Cargo.class)).isFalse();
            assertThat(player.toldOf(entity)).hasSize(1);
        }
    }
}
