package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Yard.Coin;
import dev.sidestep.netcode.Yard.Door;
import dev.sidestep.netcode.Yard.Hands;
import dev.sidestep.netcode.Yard.Scorched;
import dev.sidestep.netcode.Yard.Taking;
import dev.sidestep.netcode.Yard.Target;
import dev.sidestep.netcode.transport.OneWay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a predicted system writes to an entity that is not predicted, with no setting at all. */
class WritesToOthersTest {
    private final Stepper stepper = Yard.stepper(cell -> {});
    private final Simulation world = stepper.world();
    private final Player player = stepper.join(roundTrip(150));
    private final SimulationReader copy = player.client.simulation();

    /** Each value that a client's frames show in turn, from now on. */
    private static <T> List<T> changesOf(Player watcher, Supplier<T> shown) {
        List<T> values = new ArrayList<>(List.of(shown.get()));
        Runnable earlier = watcher.afterFrame;
        watcher.afterFrame = () -> {
            earlier.run();
            if (!shown.get().equals(values.get(values.size() - 1))) {
                values.add(shown.get());
            }
        };
        return values;
    }

    private List<String> eventsOf(long entity) {
        return player.toldOf(entity).stream()
                .filter(told -> told.matches(".*(taken|pocketed)"))
                .toList();
    }

    static Stream<Arguments> takingsAndRollbacks() {
        return Stream.of(Taking.values())
                .flatMap(taking -> Stream.of(Arguments.of(taking, false), Arguments.of(taking, true)));
    }

    @ParameterizedTest
    @MethodSource("takingsAndRollbacks")
    void aCoinIsTakenOnceAndAtOnce(Taking taking, boolean forcesRollback) {
        Internals.of(player.client).forceRollback = forcesRollback;
        long coin = Yard.spawnCoin(world, taking, 100, 0);
        stepper.runMillis(2000);
        List<Boolean> isThere = changesOf(player, () -> Yard.isThere(copy, coin));
        List<Integer> purse = changesOf(player, () -> copy.get(player.avatar(), Hands.PURSE));

        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runUntil(() -> isThere.size() > 1);
        player.client.controls().set(Pilot.PUSH_X, 0);
        assertThat(Yard.isThere(world, coin)).isTrue();
        stepper.runMillis(3000);

        assertThat(isThere).containsExactly(true, false);
        assertThat(purse).containsExactly(0, 1);
        assertThat(eventsOf(coin)).containsExactly("predicted taken", "confirmed taken");
        assertThat(eventsOf(player.avatar())).containsExactly("predicted pocketed", "confirmed pocketed");
        assertThat(player.corrections).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Taking.class)
    void aCoinThatAnotherTookFirstComesToOneWithdrawal(Taking taking) {
        for (int headStartMillis = 20; headStartMillis <= 260; headStartMillis += 20) {
            double y = headStartMillis * 10.0;
            long coin = Yard.spawnCoin(world, taking, 60, y);
            long rival = Yard.spawn(world, Hands.class, -500, y);
            world.set(player.avatar(), Puck.X, 0);
            world.set(player.avatar(), Puck.Y, Fixed.of(y));
            stepper.runMillis(1500);
            player.told.clear();
            player.afterFrame = () -> {};
            List<Boolean> isThere = changesOf(player, () -> Yard.isThere(copy, coin));

            player.client.controls().set(Pilot.PUSH_X, 1);
            // The player reaches the coin on the server about 400 ms from now.
            stepper.runMillis(390 - headStartMillis);
            world.set(rival, Puck.X, Fixed.of(60));
            stepper.runUntil(() -> isThere.size() > 1 && copy.get(player.avatar(), Puck.X) > Fixed.of(45));
            player.client.controls().set(Pilot.PUSH_X, 0);
            stepper.runMillis(1500);

            assertThat(world.get(rival, Hands.PURSE)).isOne();
            assertThat(copy.get(player.avatar(), Hands.PURSE)).isZero();
            assertThat(isThere).containsExactly(true, false);
            if (headStartMillis <= 160 || !eventsOf(player.avatar()).isEmpty()) {
                assertThat(eventsOf(player.avatar()))
                        .as("%d ms", headStartMillis)
                        .containsExactly("predicted pocketed", "withdrawn pocketed");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Taking.class)
    void aCoinThatTheServerDidNotGiveComesBackWhole(Taking taking) {
        long coin = Yard.spawnCoin(world, taking, 100, 0);
        world.set(coin, Coin.WORTH, 7);
        stepper.runMillis(2000);
        List<Boolean> isThere = changesOf(player, () -> Yard.isThere(copy, coin));

        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runUntil(() -> isThere.size() > 1);
        world.set(player.avatar(), Puck.Y, Fixed.of(500));
        stepper.runMillis(2000);

        assertThat(isThere).containsExactly(true, false, true);
        assertThat(copy.get(coin, Coin.WORTH)).isEqualTo(7);
        assertThat(player.client.view().getDouble(coin, Puck.X)).isEqualTo(100);
        assertThat(copy.get(player.avatar(), Hands.PURSE)).isZero();
        assertThat(eventsOf(coin)).containsExactly("predicted taken", "withdrawn taken");
        if (taking == Taking.DESPAWN) {
            assertThat(player.toldOf(coin)).containsSubsequence("despawn", "enter");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "50, false, INTERPOLATE",
        "20000, false, INTERPOLATE",
        "20000, true, INTERPOLATE",
        "50, true, SIMULATE",
        "20000, false, SIMULATE"
    })
    void damageHoldsOnAMovingTargetAtAnyDistanceAndIsUndoneIfWrong(int distance, boolean byColumn, RemoteMode mode) {
        player.client.setRemoteMode(mode);
        Internals.of(player.client).forceRollback = true;
        long target = Yard.spawn(world, Target.class, 0, distance);
        world.set(target, Target.BY_COLUMN, byColumn);
        world.set(target, Puck.VX, Fixed.ONE / 4);
        stepper.runMillis(2000);
        List<Double> health = changesOf(player, () -> player.client.view().getDouble(target, Target.HEALTH));
        Trail trail = new Trail(player, target);

        for (int shot = 0; shot < 3; shot++) {
            player.tap(Hands.ZAP);
            stepper.runMillis(40);
            assertThat(copy.get(target, Target.HEALTH))
                    .isEqualTo(90 - 10 * shot)
                    .isLessThan(world.get(target, Target.HEALTH));
            stepper.runMillis(shot * 100L);
        }
        stepper.runMillis(1000);
        assertThat(player.corrections).isEmpty();
        player.tap(Hands.ZAP);
        world.set(player.avatar(), Hands.CHARGES, 0);
        stepper.runMillis(1000);

        assertThat(health).containsExactly(100.0, 90.0, 80.0, 70.0, 60.0, 70.0);
        assertThat(copy.has(target, Scorched.class)).isEqualTo(!byColumn);
        assertThat(trail.steps().getMin()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"PREDICT, INTERPOLATE, 0", "PREDICT, INTERPOLATE, 2", "PREDICT, SIMULATE, 2", "INTERPOLATE, PREDICT, 2"
    })
    void damageHoldsWheneverTheTargetChangesItsMode(RemoteMode from, RemoteMode to, int unitsPerTick) {
        // Most frames then come between two ticks.
        player.frameNs = 3_700_000;
        for (int changeAfterMillis = 0; changeAfterMillis <= 800; changeAfterMillis += 44) {
            long target = Yard.spawn(world, Target.class, 0, 500);
            world.set(target, Puck.VX, Fixed.of(unitsPerTick));
            stepper.cell.setRemoteMode(target, from);
            player.afterFrame = () -> {};
            stepper.runMillis(1000);
            List<String> shown =
                    changesOf(player, () -> copy.get(target, Target.HEALTH) + " " + copy.has(target, Scorched.class));

            for (int millis = 0; millis < 1600; millis += 2) {
                if (millis == changeAfterMillis) {
                    stepper.cell.setRemoteMode(target, to);
                }
                if (millis == 600) {
                    player.tap(Hands.ZAP);
                }
                stepper.step();
            }

            assertThat(shown).as("after %d ms", changeAfterMillis).containsExactly("100 false", "90 true");
            world.despawn(target);
        }
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aComponentThatWasWronglyAddedIsRemovedAndTheCorrectionNamesTheTarget() {
        long target = Yard.spawn(world, Target.class, 0, 5000);
        stepper.runMillis(2000);
        List<Boolean> isScorched = changesOf(player, () -> copy.has(target, Scorched.class));

        player.tap(Hands.ZAP);
        stepper.runMillis(40);
        world.remove(target, Target.class);
        stepper.runMillis(1000);

        assertThat(isScorched).containsExactly(false, true, false);
        assertThat(player.corrections).singleElement().asString().contains("Scorched.present");
    }

    @Test
    void anotherPlayersDamageAddsToThePredictedAndIsNoCorrection() {
        long target = Yard.spawn(world, Target.class, 0, 5000);
        stepper.runMillis(2000);
        List<Integer> health = changesOf(player, () -> copy.get(target, Target.HEALTH));

        world.set(target, Target.HEALTH, 50);
        player.tap(Hands.ZAP);
        stepper.runMillis(1000);

        assertThat(health).containsExactly(100, 90, 40);
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aWriteThatOnlyAReplayMakesFarAwayIsDrawnFromItsFirstFrame() {
        long flag = Yard.spawn(world, Yard.Flag.class, 5000, 0);
        player.frameNs = Stepper.STEP_NS;
        stepper.runMillis(2000);
        List<Double> offsets = changesOf(
                player,
                () -> copy.has(flag, Attachment.class)
                        ? player.client.view().getDouble(flag, Attachment.OFFSET_X)
                        : -1);

        player.tap(Hands.USE);
        world.set(player.avatar(), Puck.X, Fixed.of(5000));
        stepper.runMillis(1000);

        assertThat(offsets).containsExactly(-1.0, Fixed.toUnits(Yard.FLAG_OFFSET));
    }

    @Test
    void aDoorOpensSmoothlyAndAtOnce() {
        long door = Yard.spawn(world, Door.class, 30, 0);
        stepper.runMillis(2000);
        List<Double> opening = changesOf(player, () -> player.client.view().getDouble(door, Door.OPENING));

        player.client.controls().set(Pilot.PUSH_X, 1);
        stepper.runUntil(() -> opening.size() > 2);
        assertThat(world.get(door, Door.OPENING)).isZero();
        stepper.runMillis(2000);

        assertThat(opening).isSorted().endsWith(Fixed.toUnits(world.get(door, Door.OPENING)));
        for (int frame = 1; frame < opening.size(); frame++) {
            assertThat(opening.get(frame) - opening.get(frame - 1)).isLessThan(0.7);
        }
        assertThat(player.corrections).isEmpty();
    }

    @Test
    void aWrongWriteIsUndoneOnALinkThatNeverHasRoomForEverything() {
        long target = Yard.spawn(world, Target.class, 0, 5000);
        for (int i = 0; i < 300; i++) {
            world.set(stepper.spawnPuck(i, 300), Puck.VX, Fixed.ONE + i * 999);
        }
        stepper.runMillis(2000);
        stepper.connectionOf(player).setBandwidth(2000);
        stepper.runMillis(2000);
        List<Integer> health = changesOf(player, () -> copy.get(target, Target.HEALTH));

        player.tap(Hands.ZAP);
        world.set(player.avatar(), Hands.CHARGES, 0);
        stepper.runMillis(2000);

        assertThat(health).containsExactly(100, 90, 100);
    }

    @Test
    void whatASimulatedEntityWronglyWritesToAnotherDoesNotLast() {
        player.client.setRemoteMode(RemoteMode.SIMULATE);
        long coin = Yard.spawnCoin(world, Taking.FLAG, 400, 500);
        long runner = Yard.spawn(world, Hands.class, 0, 500);
        world.set(runner, Puck.VX, Fixed.of(4));
        stepper.runUntil(() -> world.get(runner, Puck.X) > Fixed.of(360));

        OneWay.incoming(player.link).set(roundTrip(150).withLossPercent(100));
        world.set(runner, Puck.VX, 0);
        stepper.runUntil(() -> copy.get(runner, Hands.PURSE) > 0);
        OneWay.incoming(player.link).set(roundTrip(150));
        stepper.runMillis(2000);

        assertThat(Yard.isThere(copy, coin)).isTrue();
        assertThat(copy.get(runner, Hands.PURSE)).isZero();
    }
}
