package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several players at one client, entities that are owned without being controlled, and spectators. */
class OwnershipTest {
    private final Stepper stepper = Yard.stepper(cell -> cell.interestRadius(500));
    private final Simulation world = stepper.world();

    @Test
    void eachLocalPlayerSteersItsOwnAvatarOnOneTimelineAndSeesWhatIsNearIt() {
        Player couch = stepper.join(roundTrip(150).withLossPercent(5), client -> client.localPlayers(3));
        Client client = couch.client;
        Connection connection = stepper.connectionOf(couch);
        long east = stepper.spawnPuck(1100, 0);
        long west = stepper.spawnPuck(-1100, 0);
        stepper.runMillis(2000);

        client.controls(0).set(Pilot.PUSH_X, 1);
        client.controls(2).set(Pilot.PUSH_X, -1);
        client.controls(1).set(Pilot.FIRE, true);
        stepper.runMillis(40);
        assertThat(client.view().getDouble(client.avatar(0), Puck.X)).isPositive();
        assertThat(client.view().getDouble(client.avatar(2), Puck.X)).isNegative();
        stepper.runMillis(5000);

        for (int player = 0; player < 3; player++) {
            assertThat(client.avatar(player)).isEqualTo(connection.avatar(player));
            assertThat(Integer.signum(world.get(client.avatar(player), Pilot.PUSH_X)))
                    .isEqualTo(1 - player);
            assertThat(client.simulation().get(client.avatar(player), Pilot.AMMO))
                    .isEqualTo(player == 1 ? 999_999 : 1_000_000);
        }
        assertThat(List.of(east, west)).allMatch(client.simulation()::exists);
        assertThat(couch.corrections).isEmpty();

        client.close();
        stepper.runMillis(500);
        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void twoLocalPlayersCanSwapAvatarsAndEachIsToldAndKeepsItsFacing() {
        List<String> told = new ArrayList<>();
        Player couch = stepper.join(
                roundTrip(100),
                client -> client.localPlayers(2).listener(new ClientListener() {
                    @Override
                    public void onAvatarChange(Client unused, int player, long entity) {
                        told.add(player + " " + Simulation.describe(entity));
                    }
                }));
        Connection connection = stepper.connectionOf(couch);
        long first = connection.avatar(0);
        long second = connection.avatar(1);
        couch.client.controls(1).set(Pilot.AIM, Angle.QUARTER);
        stepper.runMillis(1000);

        assertThatThrownBy(() -> connection.setAvatar(0, second)).hasMessageContaining("already controls");
        connection.setAvatar(1, Simulation.NO_ENTITY);
        connection.setAvatar(0, second);
        connection.setAvatar(1, first);
        stepper.runMillis(1000);

        assertThat(told).containsExactly("0 0v1", "1 1v1", "0 1v1", "1 0v1");
        assertThat(couch.client.controls(0).get(Pilot.AIM)).isEqualTo(Angle.QUARTER);
        assertThat(List.of(world.get(first, Pilot.AIM), world.get(second, Pilot.AIM)))
                .containsExactly(0, Angle.QUARTER);
    }

    @Test
    void aPlayerThatTheClientLacksIsRefused() {
        Player single = stepper.join(roundTrip(0));

        assertThatThrownBy(() -> single.client.controls(1)).hasMessageContaining("no local player 1");
        assertThatThrownBy(() -> stepper.connectionOf(single).setAvatar(1, stepper.spawnPuck(0, 0)))
                .hasMessageContaining("no local player 1");
        assertThatThrownBy(() -> stepper.join(roundTrip(0), client -> client.localPlayers(5)))
                .hasMessageContaining("1 to 4");
    }

    @Test
    void aPawnThatIsStillOwnedKeepsItsGaugeAtAnyDistance() {
        Player player = stepper.join(roundTrip(150));
        Connection connection = stepper.connectionOf(player);
        SimulationReader copy = player.client.simulation();
        long pawn = player.avatar();

        connection.setAvatar(Yard.spawn(world, Pilot.class, 5000, 0));
        connection.setOwned(pawn, true);
        world.set(pawn, Pilot.AMMO, 7);
        stepper.runMillis(1000);
        assertThat(copy.isSent(pawn, Pilot.AMMO)).isTrue();
        assertThat(copy.get(pawn, Pilot.AMMO)).isEqualTo(7);
        assertThat(player.client.view().isPredicted(pawn)).isTrue();

        connection.setOwned(pawn, false);
        stepper.runMillis(1000);
        assertThat(copy.exists(pawn)).isFalse();
        assertThatThrownBy(() -> connection.setOwned(player.avatar(), false)).hasMessageContaining("setAvatar");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100_000})
    void aSpectatorIsSentOwnerFieldsOnlyWhileItIsAllowed(int predictionRadius) {
        Player star = stepper.join(roundTrip(50));
        Player fan = stepper.join(roundTrip(150));
        Connection connection = stepper.connectionOf(fan);
        connection.setPredictionRadius(predictionRadius);
        connection.lookFrom(star.avatar());
        star.client.controls().set(Pilot.PUSH_X, 1);
        world.set(star.avatar(), Pilot.AMMO, 7);
        stepper.runMillis(2000);
        SimulationReader copy = fan.client.simulation();
        Trail trail = new Trail(fan, star.avatar());

        for (boolean sees : List.of(false, true, false)) {
            connection.setSeesOwnerFields(star.avatar(), sees);
            stepper.runMillis(1000);
            assertThat(copy.isSent(star.avatar(), Pilot.AMMO)).isEqualTo(sees);
            assertThat(copy.get(star.avatar(), Pilot.AMMO)).isEqualTo(sees ? 7 : 1_000_000);
            assertThat(copy.isSent(star.avatar(), Pilot.SECRET)).isFalse();
            assertThat(fan.client.view().isPredicted(star.avatar())).isEqualTo(predictionRadius > 0);
        }

        assertThat(world.isSent(star.avatar(), Pilot.SECRET)).isTrue();
        assertThat(trail.steps().getMin()).isGreaterThan(1);
        assertThat(fan.corrections).isEmpty();
    }
}
