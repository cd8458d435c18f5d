package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An entity stays the same entity to the game while it changes between interpolated, simulated, predicted and own. */
class ChangeOfRoleTest {
    private final Stepper stepper = new Stepper(1);
    private final Simulation world = stepper.world();
    private final Player player = stepper.join(roundTrip(100));

    /** A pilot that pushes east at 0.84 units a frame of the watching player. */
    private long runner(boolean isPlayer) {
        player.frameNs = 4_000_000;
        if (isPlayer) {
            Player other = stepper.join(roundTrip(100));
            other.client.controls().set(Pilot.PUSH_X, 1);
            return other.avatar();
        }
        long npc = world.spawn(Puck.class, Pilot.class);
        world.set(npc, Pilot.PUSH_X, 1);
        return npc;
    }

    private RemoteMode modeShown(long entity) {
        View view = player.client.view();
        return view.isPredicted(entity)
                ? RemoteMode.PREDICT
                : view.getDouble(entity, Puck.VX) == 0 ? RemoteMode.INTERPOLATE : RemoteMode.SIMULATE;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everySwitchOfModeInPlayKeepsTheEntityAndCausesNoJump(boolean isPlayer) {
        long runner = runner(isPlayer);
        stepper.runMillis(2000);
        int artemisId = player.client.simulation().artemisId(runner);
        for (RemoteMode from : RemoteMode.values()) {
            for (RemoteMode to : RemoteMode.values()) {
                stepper.cell.setRemoteMode(runner, from);
                stepper.runMillis(1500);
                Trail trail = new Trail(player, runner);
                stepper.cell.setRemoteMode(runner, to);
                stepper.runMillis(1500);

                boolean changesTimeline = (from == RemoteMode.PREDICT) != (to == RemoteMode.PREDICT);
                assertThat(modeShown(runner)).isEqualTo(to);
                assertThat(trail.longestStep()).as("%s to %s", from, to).isLessThan(changesTimeline ? 3 : 1);
                assertThat(trail.last() > Fixed.toUnits(world.get(runner, Puck.X)))
                        .isEqualTo(to == RemoteMode.PREDICT);
            }
        }
        assertThat(player.toldOf(runner)).containsExactly("spawn");
        assertThat(player.client.simulation().artemisId(runner)).isEqualTo(artemisId);
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void aSwitchCausesNoStutterWhenAFrameSpansSeveralTicks() {
        long runner = runner(false);
        player.frameNs = 32_000_000;
        stepper.runMillis(3000);
        Trail trail = new Trail(player, runner);
        for (int i = 0; i < 10; i++) {
            stepper.cell.setRemoteMode(runner, i % 2 == 0 ? RemoteMode.SIMULATE : RemoteMode.INTERPOLATE);
            stepper.runMillis(1010);
        }

        assertThat(trail.steps().getMin()).isCloseTo(6.72, within(0.2));
        assertThat(trail.steps().getMax()).isCloseTo(6.72, within(0.2));
    }

    @Test
    void aClientsPreferenceAppliesOnlyWhereTheServerHasNotChosen() {
        long free = runner(false);
        long pinned = runner(false);
        stepper.cell.setRemoteMode(pinned, RemoteMode.INTERPOLATE);
        stepper.runMillis(1000);
        assertThat(modeShown(free)).isEqualTo(RemoteMode.INTERPOLATE);

        player.client.setRemoteMode(RemoteMode.SIMULATE);
        stepper.runMillis(1000);
        assertThat(modeShown(free)).isEqualTo(RemoteMode.SIMULATE);
        assertThat(modeShown(pinned)).isEqualTo(RemoteMode.INTERPOLATE);
    }

    @Test
    void aPredictedNpcIsWhereTheServerWillHaveIt() {
        long npc = runner(false);
        stepper.cell.setRemoteMode(npc, RemoteMode.PREDICT);
        stepper.runMillis(1000);
        long tick = player.client.simulation().tick();
        int x = player.client.simulation().get(npc, Puck.X);
        assertThat(world.tick()).isLessThan(tick);
        stepper.runUntil(() -> world.tick() == tick);

        assertThat(world.get(npc, Puck.X)).isEqualTo(x);
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aRemoteEntityThatEndsInItsFirstPredictionEndsOnce() {
        stepper.runMillis(1000);
        long dart = world.spawn(Puck.class, Dart.class);
        stepper.runUntil(() -> world.get(dart, Dart.TICKS_LEFT) == 5);
        stepper.cell.setRemoteMode(dart, RemoteMode.PREDICT);
        stepper.runMillis(1000);

        assertThat(player.toldOf(dart)).containsExactly("spawn", "despawn", "predicted burst", "confirmed burst");
    }

    @Test
    void aNewAvatarTakesTheInputAndTheOldOneStaysInView() {
        long first = player.avatar();
        long second = world.spawn(Puck.class, Pilot.class);
        stepper.runMillis(1000);
        stepper.connectionOf(player).setAvatar(second);
        stepper.runUntil(() -> player.avatar() == second);
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(40);

        assertThat(player.client.view().getDouble(second, Puck.X)).isPositive();
        stepper.runMillis(1000);
        assertThat(world.get(second, Puck.X)).isGreaterThan(Fixed.of(100));
        assertThat(world.get(first, Puck.X)).isZero();
        assertThat(player.client.view().isPredicted(first)).isFalse();
        assertThat(player.toldOf(first)).hasSize(1);
        assertThat(player.toldOf(second)).hasSize(1);
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aJoiningPlayerFacesWhereTheServerPutIt() {
        Player joiner = stepper.connect(roundTrip(100).withLossPercent(20), client -> {});
        stepper.runUntil(() -> stepper.cell.members().size() == 2);
        long avatar = stepper.cell.members().get(1).avatar();
        world.set(avatar, Pilot.AIM, Angle.QUARTER);
        stepper.runMillis(3000);

        assertThat(joiner.client.controls().get(Pilot.AIM)).isEqualTo(Angle.QUARTER);
        assertThat(world.get(avatar, Pilot.AIM)).isEqualTo(Angle.QUARTER);
    }

    @Test
    void eachChangeOfAvatarIsAnnouncedEvenToNone() {
        List<Long> avatars = new ArrayList<>();
        Player told = stepper.join(
                roundTrip(100),
                client -> client.listener(new ClientListener() {
                    @Override
                    public void onAvatarChange(Client unused, long entity) {
                        avatars.add(entity);
                    }
                }));
        long first = told.avatar();
        long second = world.spawn(Puck.class, Pilot.class);
        for (long next : List.of(second, Simulation.NO_ENTITY, first)) {
            stepper.connectionOf(told).setAvatar(next);
            stepper.runMillis(500);
        }
        world.despawn(first);
        stepper.runMillis(500);

        assertThat(avatars).containsExactly(first, second, Simulation.NO_ENTITY, first, Simulation.NO_ENTITY);
    }
}
