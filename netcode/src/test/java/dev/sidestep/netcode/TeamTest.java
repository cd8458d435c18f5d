package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.Team;
import dev.sidestep.netcode.Mine.Miner;
import dev.sidestep.netcode.Mine.Place;
import dev.sidestep.netcode.Mine.Plan;
import dev.sidestep.netcode.Pucks.Puck;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Secrecy is shown as for an owner's fields: by playing twice, once with the secrets changed, and comparing payloads. */
class TeamTest {
    private static final int RED = 1;
    private static final int BLUE = 2;

    private enum Standing {
        FOE,
        ALLY,
        ALLY_THAT_LEAVES,
        ALLY_THAT_IS_LEFT,
        FOE_THAT_JOINS,
        ALLY_THAT_THE_SERVER_MOVES
    }

    private static long spawnMarker(Simulation world, int team) {
        long marker = world.spawn(Place.class, Team.class);
        world.set(marker, Team.NUMBER, team);
        world.set(marker, Team.SECRET, true);
        return marker;
    }

    private static List<String> payloads(RemoteMode mode, Standing standing, boolean stirsSecrets) {
        Stepper stepper = Mine.open(1, cell -> {});
        Simulation world = stepper.world();
        Meddler spy = Meddler.joined(stepper, client -> {});
        Player red = stepper.join(roundTrip(40));
        long marker = spawnMarker(world, RED);
        stepper.cell.setRemoteMode(red.avatar(), mode);
        stepper.cell.setRemoteMode(marker, mode);
        red.client.controls().set(Miner.STICK, 0.5f);
        world.set(red.avatar(), Team.NUMBER, RED);
        world.set(
                spy.player.avatar(),
                Team.NUMBER,
                standing == Standing.FOE || standing == Standing.FOE_THAT_JOINS ? BLUE : RED);
        stepper.runMillis(1000);

        switch (standing) {
            case ALLY_THAT_LEAVES -> world.set(spy.player.avatar(), Team.NUMBER, BLUE);
            case FOE_THAT_JOINS -> world.set(spy.player.avatar(), Team.NUMBER, RED);
            case ALLY_THAT_THE_SERVER_MOVES -> stepper.connectionOf(spy.player).setTeam(BLUE);
            case ALLY_THAT_IS_LEFT ->
                List.of(red.avatar(), marker).forEach(entity -> world.set(entity, Team.NUMBER, BLUE));
            default -> {}
        }
        List<String> payloads = new ArrayList<>();
        spy.downward = payload -> {
            payloads.add(HexFormat.of().formatHex(payload));
            return payload;
        };
        for (int i = 1; i <= 60; i++) {
            // It ends a hidden entity in both runs, so that later ids are the same.
            long fleeting = spawnMarker(world, world.get(marker, Team.NUMBER));
            if (stirsSecrets) {
                world.set(red.avatar(), Plan.GOAL, i * i);
                world.set(red.avatar(), Plan.WORD, "go " + i);
                world.set(marker, Place.X, i * i * 0.37f);
                world.emit(Mine.CALL, red.avatar());
                world.emit(Mine.STRUCK, marker);
                world.emit(Mine.STRUCK, fleeting);
            }
            world.despawn(fleeting);
            stepper.runMillis(50);
        }
        return payloads;
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void noBitOfATeamsSecretsReachesAnyoneElseFromTheMomentOfAChangeOfTeam(RemoteMode mode) {
        for (Standing standing : Standing.values()) {
            boolean isAlly = standing == Standing.ALLY || standing == Standing.FOE_THAT_JOINS;
            List<String> plain = payloads(mode, standing, false);

            assertThat(plain).hasSizeGreaterThan(50);
            assertThat(payloads(mode, standing, true).equals(plain))
                    .as("%s", standing)
                    .isEqualTo(!isAlly);
        }
    }

    @ParameterizedTest
    @EnumSource(RemoteMode.class)
    void anAllyHasTheTeamsFieldsAndEntitiesUntilItLeaves(RemoteMode mode) {
        Stepper stepper = Mine.open(1, cell -> {});
        Simulation world = stepper.world();
        Player ally = stepper.join(roundTrip(100).withLossPercent(5));
        long leader = stepper.join(roundTrip(40)).avatar();
        long marker = spawnMarker(world, RED);
        stepper.cell.setRemoteMode(leader, mode);
        world.set(leader, Team.NUMBER, RED);
        world.set(ally.avatar(), Team.NUMBER, RED);
        world.set(leader, Plan.WORD, "north");
        world.set(leader, Miner.BAG.get(0), 5);
        world.emit(Mine.CALL, leader);
        stepper.runMillis(1000);

        SimulationReader seen = ally.client.simulation();
        assertThat(seen.get(leader, Plan.WORD)).isEqualTo("north");
        assertThat(seen.isSent(leader, Plan.WORD)).isTrue();
        assertThat(seen.get(leader, Miner.BAG.get(0))).isZero();
        assertThat(ally.client.view().isPredicted(leader)).isEqualTo(mode == RemoteMode.PREDICT);
        assertThat(ally.toldOf(leader)).containsOnlyOnce("call");
        assertThat(seen.exists(marker)).isTrue();

        world.set(ally.avatar(), Team.NUMBER, BLUE);
        stepper.runMillis(1000);

        assertThat(seen.get(leader, Plan.WORD)).isEmpty();
        assertThat(seen.isSent(leader, Plan.WORD)).isFalse();
        assertThat(ally.toldOf(marker)).endsWith("leave");
        assertThat(stepper.audit.mismatches()).isZero();
    }

    @Test
    void aFoeIsShownTheSecretThatItsOwnAvatarHangsFrom() {
        Stepper stepper = new Stepper(
                1, Pucks.builder().components(Team.class, Attachment.class).build(), server -> {}, cell -> {});
        Simulation world = stepper.world();
        Player foe = stepper.join(roundTrip(40));
        long crane = world.spawn(Puck.class, Team.class);
        world.set(crane, Team.NUMBER, RED);
        world.set(crane, Team.SECRET, true);
        stepper.runMillis(500);
        assertThat(foe.client.simulation().exists(crane)).isFalse();

        world.attachTo(foe.avatar(), crane, 0, 0, 0);
        stepper.runMillis(500);
        assertThat(foe.client.simulation().exists(crane)).isTrue();

        world.detach(foe.avatar());
        stepper.runMillis(1000);
        assertThat(foe.client.simulation().exists(crane)).isFalse();
    }

    @Test
    void aCallGoesToTheTeamThatItsSourceWasOn() {
        Stepper stepper = Mine.open(1, cell -> cell.snapshotRateHz(5));
        Simulation world = stepper.world();
        Player red = stepper.join(roundTrip(40));
        Player blue = stepper.join(roundTrip(40));
        stepper.connectionOf(red).setTeam(RED);
        stepper.connectionOf(blue).setTeam(BLUE);
        long turncoat = world.spawn(Place.class, Team.class);
        stepper.runMillis(1000);
        for (int i = 0; i < 10; i++) {
            world.set(turncoat, Team.NUMBER, RED);
            world.emit(Mine.CALL, turncoat);
            long tick = world.tick();
            stepper.runUntil(() -> world.tick() > tick);
            world.set(turncoat, Team.NUMBER, BLUE);
            stepper.runMillis(300);
        }
        stepper.runMillis(1000);

        assertThat(red.toldOf(turncoat)).filteredOn("call"::equals).hasSize(10);
        assertThat(blue.toldOf(turncoat)).containsExactly("spawn");
    }

    @Test
    void aSecretThatIsCarriedStaysOneAndBeingOnNoTeamMakesNoAllies() {
        Stepper stepper = new Stepper(
                1, Pucks.builder().components(Team.class, Attachment.class).build(), server -> {}, cell -> {});
        Simulation world = stepper.world();
        Player player = stepper.join(roundTrip(40));
        long carrier = stepper.spawnPuck(5, 5);
        long secret = stepper.spawnPuck(0, 0);
        world.add(secret, Team.class);
        world.set(secret, Team.SECRET, true);
        world.attachTo(secret, carrier, 0, 0, 0);
        stepper.runMillis(500);
        assertThat(player.toldOf(carrier)).containsExactly("spawn");
        assertThat(player.toldOf(secret)).isEmpty();

        world.set(secret, Team.SECRET, false);
        stepper.runMillis(500);
        assertThat(player.toldOf(secret)).containsExactly("enter");
    }

    @Test
    void whatIsAttachedToASecretTellsNothingHoweverShortItsLife() {
        Stepper stepper =
                Mine.open(1, Mine.builder().components(Attachment.class).build(), cell -> {});
        Simulation world = stepper.world();
        Player ally = stepper.join(roundTrip(40));
        Player foe = stepper.join(roundTrip(40));
        world.set(ally.avatar(), Team.NUMBER, RED);
        long marker = spawnMarker(world, RED);
        stepper.runMillis(500);

        long spark = world.spawn(Place.class);
        world.attachTo(spark, marker, 0, 0, 0);
        world.emit(Mine.STRUCK, spark);
        world.despawn(spark);
        stepper.runMillis(500);

        assertThat(ally.toldOf(spark)).containsExactly("struck");
        assertThat(foe.toldOf(spark)).isEmpty();
    }

    @Test
    void aSpawnIsOnItsRootsTeam() {
        EventType fizz = EventType.of("fizz").sentToTeam();
        Stepper stepper = new Stepper(
                1, Pucks.builder().components(Team.class).events(fizz).build(), server -> {}, cell -> {});
        Simulation world = stepper.world();
        Player shooter = stepper.join(roundTrip(40));
        Player ally = stepper.join(roundTrip(40));
        Player foe = stepper.join(roundTrip(40));
        world.add(shooter.avatar(), Team.class);
        world.set(shooter.avatar(), Team.NUMBER, RED);
        stepper.connectionOf(ally).setTeam(RED);
        shooter.tap(Pucks.Pilot.FIRE);
        stepper.runMillis(200);
        List<Long> darts = new ArrayList<>();
        world.forEach(Pucks.Dart.class, darts::add);
        world.emit(fizz, darts.get(0));
        stepper.runMillis(300);

        assertThat(ally.toldOf(darts.get(0))).containsExactly("spawn", "fizz");
        assertThat(foe.toldOf(darts.get(0))).containsExactly("spawn");
        assertThatThrownBy(() -> stepper.connectionOf(foe).setTeam(256))
                .hasMessage("a team's number must be 0 to 255, not 256");
    }

    @Test
    void aTeamThatEnteringACellWouldForgetIsRefused() {
        ServerListener tooEarly = new ServerListener() {
            @Override
            public void onConnect(Connection connection) {
                connection.setTeam(RED);
            }
        };
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> server.listener(tooEarly), cell -> {});

        assertThatThrownBy(() -> stepper.join(roundTrip(40)))
                .hasMessage("client 1 has not joined a cell yet: call setTeam from onJoin on");
    }
}
