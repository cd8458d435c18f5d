package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientCloseTest {
    @Test
    void aListenerThatThrowsDoesNotKeepAWorldOrACellOpen() {
        List<String> calls = new ArrayList<>();
        ServerListener serverSide = new ServerListener() {
            @Override
            public void onDisconnect(Connection connection, Disconnect why) {
                throw new IllegalStateException("on the server");
            }
        };
        ClientListener clientSide = new ClientListener() {
            @Override
            public void onDisconnect(Client client, Disconnect why) {
                throw new IllegalStateException("on the client");
            }
        };
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> server.listener(serverSide), cell -> {});
        Player player = stepper.connect(
                roundTrip(0),
                client -> client.listener(clientSide).plugin((unused, world) -> world.with(renderer(calls))));
        stepper.runMillis(500);

        assertThatThrownBy(player.client::close).hasMessage("on the client");
        assertThatThrownBy(stepper.server::close).hasMessage("on the server");

        assertThat(calls).containsExactly("dispose");
        assertThat(stepper.cell.isOpen()).isFalse();
    }

    private static BaseSystem renderer(List<String> calls) {
        return new BaseSystem() {
            @Override
            protected void processSystem() {}

            @Override
            protected void dispose() {
                calls.add("dispose");
            }
        };
    }

    @Test
    void closingInACallbackTakesEffectAsThePollEnds() {
        Stepper stepper = new Stepper(1);
        List<String> calls = new ArrayList<>();
        BaseSystem renderer = renderer(calls);
        Player player = stepper.join(roundTrip(100), client -> client.plugin((unused, world) -> world.with(renderer)));
        player.nextFrameNs += 60_000_000;
        player.eachTick = controls -> {
            calls.add("tick");
            player.client.close();
        };
        stepper.runMillis(500);

        assertThat(calls).startsWith("tick", "tick").endsWith("dispose").containsOnlyOnce("dispose");
        assertThat(player.disconnectedFor).isEqualTo(DisconnectReason.LEFT);
        assertThat(stepper.server.connections()).isEmpty();
    }
}
