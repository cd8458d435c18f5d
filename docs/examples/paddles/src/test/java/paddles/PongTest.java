package paddles;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import paddles.Pong.Paddle;

class PongTest {
    private static final long FRAME_NS = 1_000_000_000L / 60;

    @Test
    void aPaddleReachesTheTopUnderLag() {
        LinkConditions lag =
                LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(150)).withLossPercent(5);
        MemoryNetwork network = new MemoryNetwork(1);
        Transport end = network.listen();
        try (Server server = Server.builder(end).build();
                Client client = Client.builder(new LinkConditioner(network.connect(end), lag, 1))
                        .game(Pong.GAME)
                        .build()) {
            Cell court = server.newCell("court")
                    .game(Pong.GAME)
                    .handler(new CellHandler() {
                        @Override
                        public void onJoin(Cell cell, Connection player) {
                            player.setAvatar(cell.simulation().spawn(Paddle.class));
                        }
                    })
                    .open();
            for (long nowNs = 0; nowNs < 600 * FRAME_NS; nowNs += FRAME_NS) {
                server.poll(nowNs);
                client.poll(nowNs);
                if (client.avatar() != Simulation.NO_ENTITY) {
                    client.controls().set(Paddle.MOVE, 1);
                }
            }
            assertEquals(Pong.TOP, court.simulation().get(client.avatar(), Paddle.Y));
        }
    }
}
