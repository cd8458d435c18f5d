package recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.Bodies;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipesTest {
    /** The next tick is at most this far off. A round trip is 22 frames. */
    private static final int FRAMES_A_TICK = 3;

    private final Match match = new Match();
    private final Simulation world = match.world;

    @AfterEach
    void close() {
        match.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 200})
    void oneCoinGivesOneEventAndAPurseOfOne(double predictionUnits) {
        long coin = Yard.spawnItem(world, Coin.class, Match.at(200, 0));
        Match.Player player = match.join(0, 0);
        match.setPredictionRadius(predictionUnits);
        player.client.controls().set(Input.FORWARD, 1);
        match.playUntil(() -> player.purse() > 0);
        assertTrue(world.exists(coin), "the client is ahead of the server");

        match.play(1, () -> {
            assertEquals(1, player.purse());
            assertFalse(player.client.simulation().exists(coin));
        });

        assertEquals(List.of("taken", "confirmed"), player.heard);
        assertEquals(List.of(), player.corrections);
        assertEquals(1, world.get(player.client.avatar(), Purse.COINS));
    }

    /** Both start so near the coin that neither can have heard of the other's move. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 200})
    void aContestedCoinComesToOneWithdrawal(double predictionUnits) {
        long coin = Yard.spawnItem(world, Coin.class, Match.at(40, 0));
        Match.Player first = match.join(0, 30);
        Match.Player second = match.join(-10, -30);
        match.setPredictionRadius(predictionUnits);
        first.client.controls().set(Input.FORWARD, 1);
        second.client.controls().set(Input.FORWARD, 1);
        match.play(2);

        assertEquals(List.of("taken", "confirmed"), first.heard);
        assertEquals(List.of("taken", "withdrawn"), second.heard);
        assertEquals(List.of(1, 0), List.of(first.purse(), second.purse()));
        assertFalse(second.client.simulation().exists(coin));
    }

    @Test
    void aCoinOnTheFloorAboveIsOutOfReach() {
        Yard.spawnPlayer(world, Match.at(0, 0));
        long coin = Yard.spawnItem(world, Coin.class, SpawnPoint.ofFixed(0, 0, Fixed.of(128), 0));
        match.play(0.1);

        assertTrue(world.exists(coin));
    }

    @Test
    void aCoinThatTwoReachInOneTickIsTakenOnce() {
        long first = Yard.spawnPlayer(world, Match.at(0, 30));
        long second = Yard.spawnPlayer(world, Match.at(0, -30));
        Yard.spawnItem(world, Coin.class, Match.at(0, 0));
        match.play(0.1);

        assertEquals(1, world.get(first, Purse.COINS) + world.get(second, Purse.COINS));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 200, 500})
    void aCarriedFlagTrailsOnNoScreen(double predictionUnits) {
        long flag = Yard.spawnItem(world, Flag.class, Match.at(200, 0));
        Match.Player carrier = match.join(0, 0);
        Match.Player watcher = match.join(300, 300);
        match.setPredictionRadius(predictionUnits);
        long avatar = carrier.client.avatar();
        carrier.client.controls().set(Hands.HOLD, true);
        carrier.client.controls().set(Input.FORWARD, 1);
        match.playUntil(() -> carrier.client.simulation().parentOf(flag) == avatar);
        assertEquals(Simulation.NO_ENTITY, world.parentOf(flag), "the client is ahead of the server");

        match.play(3, () -> {
            assertEquals(0, gap(carrier, flag, avatar));
            if (watcher.client.simulation().parentOf(flag) == avatar) {
                assertEquals(0, gap(watcher, flag, avatar));
            }
        });
        assertTrue(watcher.drawn(flag, Movement.X) > 1000);

        carrier.client.controls().set(Hands.HOLD, false);
        match.play(1);
        double droppedAt = Fixed.toUnits(world.get(flag, Movement.X));
        for (Match.Player player : List.of(carrier, watcher)) {
            assertEquals(droppedAt, player.drawn(flag, Movement.X), 0.125);
            assertEquals(0, player.drawn(flag, Movement.Z));
            assertTrue(gap(player, flag, avatar) > 200);
            assertEquals(List.of(), player.corrections);
        }
    }

    @Test
    void aCartIsEnteredDrivenAndLeftWithNoRoundTripAndNoCorrection() {
        long cart = Yard.spawnCart(world, Match.at(40, 0));
        Yard.spawnItem(world, Coin.class, Match.at(300, 0));
        Yard.spawnItem(world, Coin.class, Match.at(600, 0));
        Match.Player driver = match.join(0, 0);
        long avatar = driver.client.avatar();
        SimulationReader predicted = driver.client.simulation();

        driver.client.controls().set(Driver.ENTER, true);
        assertTrue(match.playUntil(() -> predicted.parentOf(avatar) == cart) <= FRAMES_A_TICK);
        driver.client.controls().set(Driver.ENTER, false);
        driver.client.controls().set(Input.FORWARD, 1);
        assertTrue(match.playUntil(() -> driver.drawn(cart, Movement.X) > 40) <= 2 * FRAMES_A_TICK);

        match.play(2, () -> {
            assertEquals(0, gap(driver, avatar, cart));
            assertTrue(predicted.isSent(avatar, Purse.COINS));
        });
        assertEquals(List.of(2, 2), List.of(driver.purse(), world.get(avatar, Purse.COINS)));

        driver.client.controls().set(Driver.LEAVE, true);
        assertTrue(match.playUntil(() -> predicted.parentOf(avatar) == Simulation.NO_ENTITY) <= FRAMES_A_TICK);
        match.play(2);

        assertEquals(List.of(), driver.corrections);
        assertEquals(0, world.get(cart, Movement.VELOCITY_X));
        assertEquals(Fixed.toUnits(world.get(cart, Movement.X)), driver.drawn(cart, Movement.X), 0.125);
        assertTrue(gap(driver, avatar, cart) > 500);
    }

    @Test
    void aDriverIsStillSentItsOwnGauge() {
        long cart = Yard.spawnCart(world, Match.at(40, 0));
        Match.Player driver = match.join(0, 0);
        Match.Player late = match.join(80, 0);
        driver.client.controls().set(Driver.ENTER, true);
        match.play(0.5);
        late.client.controls().set(Driver.ENTER, true);
        world.set(driver.client.avatar(), Purse.COINS, 7);
        match.play(0.5);

        assertEquals(cart, world.parentOf(driver.client.avatar()));
        assertEquals(Simulation.NO_ENTITY, world.parentOf(late.client.avatar()));
        assertEquals(7, driver.purse());
        assertFalse(late.client.simulation().isSent(driver.client.avatar(), Purse.COINS));
    }

    @Test
    void theSystemsPassTheRollbackCheck() {
        RollbackCheck.builder(Yard.GAME)
                .setUp(simulation -> {
                    Yard.spawnPlayer(simulation, Match.at(0, 0));
                    Yard.spawnPlayer(simulation, Match.at(0, 300));
                    Yard.spawnItem(simulation, Flag.class, Match.at(60, 0));
                    Yard.spawnCart(simulation, Match.at(200, 0));
                    Yard.spawnItem(simulation, Coin.class, Match.at(400, 0));
                })
                .eachTick(simulation -> simulation.forEach(Driver.class, player -> {
                    simulation.set(player, Input.FORWARD, 1);
                    simulation.set(player, Hands.HOLD, simulation.tick() < 150);
                    simulation.set(player, Driver.ENTER, simulation.tick() < 100);
                    simulation.set(player, Driver.LEAVE, simulation.tick() == 120);
                }))
                .run();
    }

    @Test
    void aRecordingVerifiesAndItsPlaybackDrawsNoTrail(@TempDir Path folder) {
        Path file = folder.resolve("yard.sidestep");
        long flag = Yard.spawnItem(world, Flag.class, Match.at(60, 0));
        long cart = Yard.spawnCart(world, Match.at(200, 0));
        Match.Player player = match.join(0, 0);
        long avatar = player.client.avatar();
        try (Recorder recorder = Recorder.builder(file).start(match.cell)) {
            player.client.controls().set(Input.FORWARD, 1);
            player.client.controls().set(Hands.HOLD, true);
            player.client.controls().set(Driver.ENTER, true);
            match.play(2);
            player.client.controls().set(Driver.ENTER, false);
            player.client.controls().set(Driver.LEAVE, true);
            match.play(1);
            Bodies.of(world).teleport(avatar, Fixed.of(-2000), 0, 0);
            match.play(1, () -> assertEquals(0, gap(player, flag, avatar)));
        }

        try (Recording recording = Recording.open(file)) {
            assertEquals(Optional.empty(), recording.verify(Yard.GAME));
            Playback playback = Playback.builder(recording, Yard.GAME).build();
            int framesOnTheCart = 0;
            for (; !playback.isAtEnd(); playback.advance(Match.FRAME_NS)) {
                if (playback.simulation().parentOf(flag) == avatar) {
                    assertEquals(playback.getDouble(avatar, Movement.X), playback.getDouble(flag, Movement.X));
                }
                if (playback.simulation().parentOf(avatar) == cart) {
                    assertEquals(playback.getDouble(cart, Movement.X), playback.getDouble(flag, Movement.X));
                    framesOnTheCart++;
                }
            }
            assertTrue(framesOnTheCart > Match.FRAMES_A_SECOND);
        }
    }

    private static double gap(Match.Player screen, long one, long other) {
        return Math.hypot(
                screen.drawn(one, Movement.X) - screen.drawn(other, Movement.X),
                screen.drawn(one, Movement.Y) - screen.drawn(other, Movement.Y));
    }
}
