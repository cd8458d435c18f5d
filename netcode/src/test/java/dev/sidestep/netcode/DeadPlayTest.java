package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.OneWay;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Figures do not look healthy when play is dead. */
class DeadPlayTest {
    private final Stepper stepper = new Stepper(1);

    @ParameterizedTest
    @CsvSource({"1950, 0, 3", "2300, 90, 100", "3000, 100, 100"})
    void inputIsLateBeyondTheLongestPlayableRoundTrip(int roundTripMillis, double minPercent, double maxPercent) {
        Player player =
                stepper.join(roundTrip(roundTripMillis), client -> client.connectTimeout(Duration.ofSeconds(30)));
        stepper.runMillis(20_000);
        Connection connection = stepper.connectionOf(player);

        assertThat(connection.count(Counter.INPUT_TICKS)).isGreaterThan(1000);
        assertThat(100.0 * connection.count(Counter.LATE_INPUTS) / connection.count(Counter.INPUT_TICKS))
                .isBetween(minPercent, maxPercent);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void silenceShowsAsLossAndAsALongRoundTripOnBothSides(boolean isInLobby) {
        Player player = stepper.join(roundTrip(100));
        Connection connection = stepper.connectionOf(player);
        if (isInLobby) {
            connection.moveTo(stepper.server.newCell("lobby").open());
        }
        stepper.runMillis(5000);
        assertHealthy(player.client, connection);

        player.link.set(roundTrip(100).withLossPercent(100));
        stepper.runMillis(8000);
        assertThat(List.of(player.client.lossPercent(), connection.lossPercent()))
                .containsOnly(100.0);
        assertThat(List.of(player.client.roundTripMillis(), connection.roundTripMillis()))
                .allMatch(millis -> millis > 7500);

        player.link.set(roundTrip(100));
        stepper.runMillis(20_000);
        assertHealthy(player.client, connection);
    }

    private static void assertHealthy(Client client, Connection connection) {
        assertThat(List.of(client.lossPercent(), connection.lossPercent())).allMatch(percent -> percent < 1);
        assertThat(List.of(client.roundTripMillis(), connection.roundTripMillis()))
                .allMatch(millis -> millis > 95 && millis < 150);
    }

    @Test
    void aDeadUplinkAloneShowsInTheClientsRoundTrip() {
        Player player = stepper.join(roundTrip(100));
        OneWay.outgoing(player.link).set(roundTrip(100).withLossPercent(100));
        stepper.runMillis(5000);

        assertThat(player.client.roundTripMillis()).isGreaterThan(4500);
    }
}
