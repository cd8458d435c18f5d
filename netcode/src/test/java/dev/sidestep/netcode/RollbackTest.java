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
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.OneWay;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a snapshot that disagrees with the prediction does to state and events. */
class RollbackTest {
    private static final LinkConditions DEAD = LinkConditions.PERFECT.withLossPercent(100);

    private final Stepper stepper = new Stepper(1);
    private final Simulation world = stepper.world();

    private Player settled(int roundTripMillis) {
        Player player = stepper.join(roundTrip(roundTripMillis));
        stepper.runMillis(2000);
        return player;
    }

    /** Runs until the server has sent a snapshot and the client's link has taken it. */
    private void sendOneSnapshot() {
        long sent = stepper.server.count(Counter.SNAPSHOTS);
        stepper.runUntil(() -> stepper.server.count(Counter.SNAPSHOTS) > sent);
        stepper.step();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ofTwoCorrectionsInOneFrameTheNewestWinsAndNeitherIsDropped(boolean newestFirst) {
        Player player = settled(200);
        long own = player.avatar();
        sendOneSnapshot();
        OneWay.incoming(player.link).hold();
        world.set(own, Puck.X, Fixed.of(10));
        world.set(own, Pilot.AMMO, 7);
        world.emit(Pucks.BURST, own);
        sendOneSnapshot();
        OneWay.incoming(player.link).set(roundTrip(newestFirst ? 0 : 200));
        world.set(own, Puck.X, Fixed.of(20));
        sendOneSnapshot();
        long newestTick = world.tick();
        OneWay.incoming(player.link).set(DEAD);
        stepper.runMillis(120);
        OneWay.incoming(player.link).release();
        stepper.runMillis(10);

        assertThat(player.client.simulation().get(own, Puck.X)).isEqualTo(Fixed.of(20));
        assertThat(player.client.simulation().get(own, Pilot.AMMO)).isEqualTo(7);
        assertThat(player.corrections).singleElement().asString().startsWith("at tick " + newestTick + ",");
        assertThat(player.toldOf(own)).containsOnlyOnce("burst");
    }

    @Test
    void aCorrectionThatArrivesWhenTheHistoryIsExactlyFullIsReplayed() {
        Player player = settled(0);
        sendOneSnapshot();
        long lastHeardTick = world.tick();
        stepper.runMillis(10);
        OneWay.incoming(player.link).hold();
        world.set(player.avatar(), Puck.Y, Fixed.of(10));
        sendOneSnapshot();
        OneWay.incoming(player.link).set(DEAD);
        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runMillis(2500);
        SimulationReader predicted = player.client.simulation();
        assertThat(predicted.tick()).isEqualTo(lastHeardTick + 127);
        int x = predicted.get(player.avatar(), Puck.X);
        long replayed = player.client.count(Counter.REPLAYED_TICKS);
        OneWay.incoming(player.link).release();
        stepper.runUntil(() -> !player.corrections.isEmpty());

        assertThat(predicted.get(player.avatar(), Puck.Y)).isEqualTo(Fixed.of(10));
        assertThat(predicted.get(player.avatar(), Puck.X)).isBetween(x, x + Fixed.of(4));
        assertThat(player.client.count(Counter.REPLAYED_TICKS) - replayed).isEqualTo(125);
        assertThat(player.client.count(Counter.TIMELINE_RESETS)).isZero();
    }

    @Test
    void aMispredictionThatIsFoundAsTheTimelineIsResetIsReported() {
        Player player = settled(800);
        world.set(player.avatar(), Puck.Y, Fixed.of(10));
        stepper.runMillis(300);
        long resets = player.client.count(Counter.TIMELINE_RESETS);
        player.nextFrameNs = stepper.nowNs + 450_000_000;
        stepper.runMillis(460);

        assertThat(player.client.count(Counter.TIMELINE_RESETS)).isEqualTo(resets + 1);
        assertThat(player.corrections).singleElement().asString().contains("Puck.y");
    }

    @Test
    void aTickThatWasSkippedInAStallIsNoMisprediction() {
        Player player = settled(100);
        world.set(player.avatar(), Puck.Y, Fixed.of(10));
        player.nextFrameNs = stepper.nowNs + 1_000_000_000;
        stepper.runMillis(1500);

        assertThat(player.client.simulation().get(player.avatar(), Puck.Y)).isEqualTo(Fixed.of(10));
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void anEventThatFirstArisesInAReplayIsDeliveredOnce() {
        Player player = stepper.join(roundTrip(300), client -> Diagnostics.forceRollback(client, true));
        stepper.runMillis(2000);
        world.set(player.avatar(), Pilot.AIR_TICKS, 10);
        stepper.runUntil(() -> !player.corrections.isEmpty());

        assertThat(player.toldOf(player.avatar())).endsWith("predicted landed");
        stepper.runMillis(1000);
        assertThat(player.toldOf(player.avatar())).containsExactly("spawn", "predicted landed", "confirmed landed");
    }

    @Test
    void anEventThatTheServerNeverHadIsWithdrawn() {
        Player player = settled(400);
        player.client.controls().set(Pilot.HOP, true);
        player.client.controls().set(Pilot.HOP, false);
        // Still in the air on the server when the key gets there, so it cannot hop.
        world.set(player.avatar(), Pilot.AIR_TICKS, Pucks.HOP_TICKS);
        stepper.runMillis(2000);

        assertThat(player.toldOf(player.avatar()))
                .filteredOn(told -> told.endsWith("hopped"))
                .containsExactly("predicted hopped", "withdrawn hopped");
    }

    @Test
    void aCorrectionNamesTheTickTheComponentTheFieldAndBothValues() {
        List<Object> said = new ArrayList<>();
        Player player = stepper.join(
                roundTrip(100),
                client -> client.listener(new ClientListener() {
                    @Override
                    public void onCorrection(Client unused, Correction it) {
                        said.addAll(List.of(it.tick(), it.entity(), it.component(), it.field()));
                        said.addAll(List.of(it.predicted(), it.actual(), it.distanceUnits()));
                    }
                }));
        stepper.runMillis(1000);
        world.set(player.avatar(), Puck.Y, Fixed.of(2.5));
        sendOneSnapshot();
        long tick = world.tick();
        stepper.runMillis(1000);

        assertThat(said).containsExactly(tick, player.avatar(), "Puck", "y", "0.0", "2.5", 2.5);
    }

    /** Notes where the pilot's system finds another puck, each time that a tick runs. */
    static final class Lookout extends SimSystem {
        final Map<Long, List<Integer>> sightings = new HashMap<>();
        long target;

        Lookout() {
            super(Aspect.all(Pilot.class));
        }

        @Override
        protected void process(Rows rows) {
            if (rows.size() > 0 && row(target) != NO_ROW) {
                sightings.computeIfAbsent(tick(), tick -> new ArrayList<>()).add(get(Puck.X, row(target)));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"INTERPOLATE", "SIMULATE"})
    void aReplaySeesOtherBodiesWhereTheyStoodWhenTheTickWasFirstPredicted(RemoteMode mode) {
        Collection<List<Integer>> sightings = sightingsOfAPasser(client -> client.remoteMode(mode));

        assertThat(sightings).filteredOn(xs -> xs.size() > 5).hasSizeGreaterThan(150);
        assertThat(sightings).allMatch(xs -> Set.copyOf(xs).size() == 1);
        assertThat(sightings.stream().map(xs -> xs.get(0)).distinct()).hasSizeGreaterThan(150);
    }

    @Test
    void aReplaySeesBodiesBeyondItsReachWhereTheyStandNow() {
        assertThat(sightingsOfAPasser(client -> client.replayReach(10)))
                .filteredOn(xs -> Set.copyOf(xs).size() > 1)
                .hasSizeGreaterThan(150);
    }

    /** For each tick, where its prediction and each of its replays saw a puck that passes at 20 units. */
    private static Collection<List<Integer>> sightingsOfAPasser(UnaryOperator<Client.Builder> options) {
        Game game = Pucks.builder().system(Phase.REACTION, Lookout::new).build();
        Stepper watched = new Stepper(1, game, server -> {}, cell -> {});
        Player player = watched.join(roundTrip(200), client -> Diagnostics.forceRollback(options.apply(client), true));
        long passer = watched.spawnPuck(-150, 20);
        watched.world().set(passer, Puck.VX, Fixed.ONE);
        watched.runMillis(1000);
        Lookout lookout = player.client.simulation().system(Lookout.class);
        lookout.target = passer;
        watched.runMillis(3000);
        return lookout.sightings.values();
    }

    public static final class Shield extends SimComponent {
        static final Field RADIUS = Field.integer("radius", 1, 9).startingAt(1);
    }

    @Test
    void aReplaySeesAComponentThatANeighbourHasSinceGainedAsItIsNow() {
        Set<Integer> radii = new HashSet<>();
        Game game = Pucks.builder()
                .components(Shield.class)
                .system(Phase.REACTION, () -> new SimSystem(Aspect.all(Pilot.class)) {
                    @Override
                    protected void process(Rows pilots) {
                        Rows shields = rowsWith(Shield.class);
                        for (int i = 0; i < shields.size(); i++) {
                            radii.add(get(Shield.RADIUS, shields.get(i)));
                        }
                    }
                })
                .build();
        Stepper rink = new Stepper(1, game, server -> {}, cell -> {});
        long neighbour = rink.spawnPuck(50, 0);
        rink.join(roundTrip(150), client -> Diagnostics.forceRollback(client, true));
        rink.runMillis(2000);

        rink.world().add(neighbour, Shield.class);
        rink.world().set(neighbour, Shield.RADIUS, 7);
        rink.runMillis(1000);

        assertThat(radii).containsExactly(7);
    }
}
