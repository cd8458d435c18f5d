package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientCloseTest {
    @Test
    void closingInACallbackTakesEffectAsThePollEnds() {
        Stepper stepper = new Stepper(1);
        List<String> calls = new ArrayList<>();
        BaseSystem renderer = new BaseSystem() {
            @Override
            protected void processSystem() {}

            @Override
            protected void dispose() {
                calls.add("dispose");
            }
        };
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
