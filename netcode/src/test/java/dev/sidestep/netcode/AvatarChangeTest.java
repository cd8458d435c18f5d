package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvatarChangeTest {
    private static final int WEST = Angle.HALF;
    private static final int NORTH = Angle.HALF >>> 1;

    private final Stepper stepper = new Stepper(1);
    private final Player player = stepper.join(roundTrip(150));
    private final Connection connection = stepper.connectionOf(player);
    private final Simulation world = stepper.world();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theKeysOfAnEntityThatIsLeftAreLetGo(boolean hasNext) {
        long first = player.avatar();
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(1000);
        long next = hasNext ? world.spawn(Puck.class, Pilot.class) : Simulation.NO_ENTITY;
        int leftAt = world.get(first, Puck.X);
        connection.setAvatar(next);
        stepper.runMillis(3000);

        assertThat(leftAt).isGreaterThan(Fixed.of(100));
        assertThat(world.get(first, Puck.X) - leftAt).isLessThan(Fixed.of(30));
        if (hasNext) {
            assertThat(world.get(next, Pilot.PUSH_X)).isOne();
        }
    }

    @Test
    void aKeyThatTheGameHasSetOnTheOldEntityStays() {
        long first = player.avatar();
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(1000);
        world.set(first, Pilot.PUSH_X, -1);
        connection.setAvatar(Simulation.NO_ENTITY);

        assertThat(world.get(first, Pilot.PUSH_X)).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void everyLaterAvatarKeepsTheFacingThatTheServerGaveIt(int lossPercent) {
        player.link.set(roundTrip(150).withLossPercent(lossPercent));
        long[] avatars = {player.avatar(), world.spawn(Puck.class, Pilot.class)};
        for (int change = 1; change <= 20; change++) {
            player.client.controls().set(Pilot.AIM, NORTH);
            stepper.runMillis(700);
            assertThat(world.get(connection.avatar(), Pilot.AIM)).isEqualTo(NORTH);

            long next = avatars[change % 2];
            world.set(next, Pilot.AIM, WEST);
            connection.setAvatar(next);
            for (int step = 0; step < 400; step++) {
                stepper.step();
                assertThat(world.get(next, Pilot.AIM)).isEqualTo(WEST);
            }
            assertThat(player.client.controls().get(Pilot.AIM)).isEqualTo(WEST);
        }
    }

    @Test
    void aSpawnThatALateTapMakesIsAnnouncedOnce() {
        for (boolean isHeld : new boolean[] {true, false}) {
            player.told.clear();
            player.eachTick = controls -> {
                controls.set(Pilot.FIRE, player.client.simulation().tick() % 13 == 0);
                controls.set(Pilot.AIM, controls.get(Pilot.AIM) + (77 << 16));
            };
            OneWay uplink = OneWay.outgoing(player.link);
            for (int gap = 0; gap < 30; gap++) {
                stepper.runMillis(1800);
                if (isHeld) {
                    uplink.hold();
                } else {
                    uplink.set(roundTrip(150).withLossPercent(100));
                }
                stepper.runMillis(200);
                uplink.release();
                uplink.set(roundTrip(150));
            }
            assertThat(player.told.stream().filter(told -> told.what().equals("spawn")))
                    .hasSizeGreaterThan(270)
                    .doesNotHaveDuplicates();
        }
        assertThat(connection.count(Counter.LATE_INPUTS)).isGreaterThan(300);
    }
}
