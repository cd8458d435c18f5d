package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.EventType;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that wait for the shown world, and events that are too old for it. */
class InStepTest {
    private static final EventType BANG = EventType.of("bang").maxAge(Duration.ofMillis(500));

    record Named(long entity) {}

    record Prompt(long entity) {}

    private static final MessageTypes TYPES =
            MessageTypes.builder().inStep(Named.class).reliable(Prompt.class).build();

    private final Stepper stepper =
            new Stepper(1, Pucks.builder().events(BANG).build(), server -> server.messages(TYPES), cell -> {});

    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void aMessageComesInOrderAndAfterTheEntityThatItNames(int lossPercent) {
        List<Long> named = new ArrayList<>();
        List<Boolean> promptFound = new ArrayList<>();
        Player player = stepper.join(
                roundTrip(150).withLossPercent(lossPercent),
                client -> client.messages(TYPES).listener(new ClientListener() {
                    @Override
                    public void onMessage(Client from, Record message) {
                        if (message instanceof Named it && from.simulation().exists(it.entity())) {
                            named.add(it.entity());
                        } else if (message instanceof Prompt it) {
                            promptFound.add(from.simulation().exists(it.entity()));
                        }
                    }
                }));
        List<Long> spawned = new ArrayList<>();

        for (int i = 0; i < 100; i++) {
            long puck = stepper.spawnPuck(i, 0);
            spawned.add(puck);
            stepper.cell.broadcast(new Named(puck));
            stepper.connectionOf(player).send(new Prompt(puck));
            stepper.runMillis(54);
        }
        stepper.runMillis(lossPercent == 0 ? 150 : 3000);

        assertThat(named).isEqualTo(spawned);
        assertThat(promptFound).hasSize(100).contains(false);
    }

    @ParameterizedTest
    @ValueSource(ints = {1500, 9000})
    void aMessageFromAnOutageStillWaitsForItsEntity(int outageMillis) {
        Player player = stepper.join(roundTrip(150), client -> client.messages(TYPES));
        stepper.runMillis(2000);
        OneWay.incoming(player.link).set(roundTrip(150).withLossPercent(100));
        stepper.runMillis(200);
        long puck = stepper.spawnPuck(0, 0);
        stepper.cell.broadcast(new Named(puck));
        stepper.runMillis(outageMillis);
        OneWay.incoming(player.link).set(roundTrip(150));

        stepper.runUntil(() -> !player.messages.isEmpty());

        assertThat(player.client.simulation().exists(puck)).isTrue();
    }

    @Test
    void aMessageThatStillWaitsIsDeliveredWhenTheClientMovesOnOrIsKicked() {
        Player player = stepper.join(roundTrip(150), client -> client.messages(TYPES));
        Connection connection = stepper.connectionOf(player);
        Cell lobby = stepper.server.newCell("lobby").open();

        connection.send(new Named(1));
        connection.moveTo(lobby);
        stepper.runMillis(1000);
        connection.send(new Named(2));
        connection.moveTo(stepper.cell);
        stepper.runMillis(1000);
        connection.send(new Named(3));
        connection.kick("bye");
        stepper.runMillis(1000);

        assertThat(player.messages).containsExactly(new Named(1), new Named(2), new Named(3));
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, false", "false, true"})
    void aClientThatWasAwayDropsAndCountsOnlyTheEventsThatHaveAnAge(boolean isFrozen, boolean isOwn) {
        Player player = stepper.join(roundTrip(150), client -> client.messages(TYPES));
        long source = isOwn ? player.avatar() : stepper.spawnPuck(0, 0);
        stepper.runMillis(2000);

        if (isFrozen) {
            player.nextFrameNs = stepper.nowNs + 8_000_000_000L;
        } else {
            OneWay.incoming(player.link).set(roundTrip(150).withLossPercent(100));
        }
        for (int i = 0; i < 80; i++) {
            stepper.world().emit(BANG, source);
            stepper.world().emit(Pucks.BURST, source);
            stepper.runMillis(100);
        }
        OneWay.incoming(player.link).set(roundTrip(150));
        stepper.runMillis(3000);
        int bangs = Collections.frequency(player.toldOf(source), "bang");

        assertThat(bangs).isLessThanOrEqualTo(8);
        assertThat(player.client.count(Counter.STALE_EVENTS)).isEqualTo(80 - bangs);
        assertThat(Collections.frequency(player.toldOf(source), "burst")).isEqualTo(80);
        stepper.world().emit(BANG, source);
        stepper.runMillis(500);
        assertThat(Collections.frequency(player.toldOf(source), "bang")).isEqualTo(bangs + 1);
    }
}
