package jetpack;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sidestep.ecs.RollbackCheck;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JetpackTest {
    private static final long FRAME_NS = 1_000_000_000L / 60;

    private final List<String> screen = new ArrayList<>();

    @Test
    void theJetpackRemembersNothingOutsideItsFields() {
        RollbackCheck.builder(Shared.GAME)
                .setUp(simulation -> {
                    long pilot = Shared.RULES.spawn(
                            simulation, Shared.LEVEL.spawnPoints().get(0), Jetpack.class);
                    simulation.set(pilot, Jetpack.THRUST, true);
                })
                .run();
    }

    @Test
    void aMinuteUnderLagNeedsNoCorrection() {
        LinkConditions lag = LinkConditions.PERFECT
                .withRoundTrip(Duration.ofMillis(150))
                .withJitter(Duration.ofMillis(15))
                .withLossPercent(5);
        try (Server server = Sky.serve(Server.builder());
                Client client = Player.connect(new LinkConditioner(server.connectLocally(), lag, 1), screen::add)) {
            for (long nowNs = 0; nowNs < 3600 * FRAME_NS; nowNs += FRAME_NS) {
                server.poll(nowNs);
                client.poll(nowNs);
                if (client.hasSimulation()) {
                    client.simulation().world().process();
                }
            }

            assertEquals(0, client.count(Counter.CORRECTIONS));
            // The button is held 24 times, but the player joins too late to empty the first tank.
            assertEquals(23, linesLike("out of fuel!"));
            assertEquals(1, linesLike("chat: hello"));
            assertTrue(linesLike("you at height \\d{3}, fuel \\d+, burning") > 0);
            assertTrue(linesLike("other at height [1-9]\\d, burning") > 0);
        }
    }

    @Test
    void aListenServerShowsItsHostToAGuestButNotTheHostsFuel() {
        MemoryNetwork internet = new MemoryNetwork(1);
        Transport socket = internet.listen();
        try (Server server = Sky.serve(Server.builder(socket));
                Client host = Player.connect(server.connectLocally(), line -> {});
                Client guest = Player.connect(internet.connect(socket), screen::add)) {
            for (long nowNs = 0; nowNs < 45 * FRAME_NS; nowNs += FRAME_NS) {
                server.poll(nowNs);
                host.poll(nowNs);
                guest.poll(nowNs);
            }

            assertTrue(guest.view().is(host.avatar(), Jetpack.BURNING));
            assertTrue(host.simulation().get(host.avatar(), Jetpack.FUEL) < Jetpack.FULL);
            assertEquals(Jetpack.FULL, guest.simulation().get(host.avatar(), Jetpack.FUEL));
        }
    }

    private long linesLike(String pattern) {
        return screen.stream().filter(line -> line.matches(pattern)).count();
    }
}
