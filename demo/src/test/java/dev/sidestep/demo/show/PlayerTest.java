package dev.sidestep.demo.show;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.run.TrafficSettings;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The window's player without the window, on simulated time. */
class PlayerTest {
    private static final long FRAME_NS = 10_000_000;

    private final MemoryNetwork network = new MemoryNetwork(1);
    private final Transport serverEnd = network.listen();
    private final SimulatedLink link = new SimulatedLink(LinkConditions.PERFECT, 1);

    @AutoClose
    private final Server server = TrafficSettings.DEFAULTS.server(serverEnd).build();

    private final Cell cell = Arena.builder(ArenaRules.builder(Levels.arena()).build())
            .open(server)
            .cell();

    @AutoClose
    private final Player player =
            new Player("Zoë", RemoteMode.INTERPOLATE, () -> Client.builder(link.open(network.connect(serverEnd))));

    private long nowNs;

    private void run(int seconds, double lossPercent) {
        link.set(LinkConditions.PERFECT.withLossPercent(lossPercent));
        for (long endNs = nowNs + seconds * 1_000_000_000L; nowNs < endNs; nowNs += FRAME_NS) {
            player.poll(nowNs, FRAME_NS / 1e9f);
            server.poll(nowNs);
        }
    }

    @Test
    void theLastPictureStaysUntilThePlayerIsBackAsBefore() {
        run(2, 0);
        long body = player.client.avatar();
        Pilot pilot = Objects.requireNonNull(player.pilot);
        pilot.turn(300, 40);
        int yaw = player.client.controls().get(Input.YAW);
        run(1, 0);
        run(25, 100);

        assertThat(player.connection.isReconnecting()).isTrue();
        assertThat(player.farewell).isNull();
        assertThat(player.silentSeconds()).isCloseTo(25, within(1f));
        assertThat(player.scene(true).viewer().entity()).isEqualTo(body);
        pilot.key(Keys.W, true);
        player.setRemoteMode(RemoteMode.SIMULATE);
        run(2, 0);

        assertThat(player.connection.reconnects()).isEqualTo(1);
        assertThat(player.client.isInCell()).isTrue();
        assertThat(player.scene(true).viewer().entity()).isEqualTo(body);
        assertThat(player.guest.scoreboard().nameOf(body)).isEqualTo("Zoë");
        assertThat(cell.simulation().get(body, Input.YAW)).isEqualTo(yaw);
        assertThat(cell.simulation().get(body, Input.FORWARD)).isPositive();
    }

    @Test
    void aPlayerWhoComesTooLateIsToldSo() {
        run(2, 0);
        run(43, 100);
        run(2, 0);

        assertThat(player.farewell)
                .isEqualTo("the connection timed out: the server no longer holds this player's place");
    }
}
