package paddles;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PongTest {
    private static final long FRAME_NS = 1_000_000_000L / 60;
    private static final LinkConditions LAG =
            LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(100)).withLossPercent(2);

    @Test
    void bothPlayersPredictTheBallAndHaveEveryGoalConfirmed() {
        Referee referee = new Referee();
        List<Bot> bots = List.of(new Bot(), new Bot());
        try (Server server = Server.builder().build();
                Client left = join(server, bots.get(0), 1);
                Client right = join(server, bots.get(1), 2)) {
            Simulation court = server.newCell("court")
                    .game(Pong.GAME)
                    .handler(referee)
                    .open()
                    .simulation();
            for (long nowNs = 0; nowNs < 3600 * FRAME_NS; nowNs += FRAME_NS) {
                server.poll(nowNs);
                left.poll(nowNs);
                right.poll(nowNs);
            }

            int goals = court.get(referee.ball, Ball.LEFT_SCORE) + court.get(referee.ball, Ball.RIGHT_SCORE);
            assertTrue(goals > 10 && goals < 50, goals + " goals: a minute has 70 if no paddle ever hits");
            assertTrue(left.view().isPredicted(referee.ball) && right.view().isPredicted(referee.ball));
            bots.forEach(bot -> assertEquals(goals, bot.finalGoals));
        }
    }

    private static Client join(Server server, Bot bot, long seed) {
        return Client.builder(new LinkConditioner(server.connectLocally(), LAG, seed))
                .game(Pong.GAME)
                .listener(bot)
                .build();
    }

    /** Follows the predicted ball, too slowly to reach it every time. */
    private static final class Bot implements ClientListener {
        int finalGoals;

        @Override
        public void beforeTick(Client client) {
            SimulationReader court = client.simulation();
            court.forEach(Ball.class, ball -> {
                int gap = court.get(ball, Position.Y) - court.get(client.avatar(), Position.Y);
                client.controls().set(Paddle.MOVE, Math.abs(gap) < Fixed.of(8) ? 0 : Integer.signum(gap));
            });
        }

        @Override
        public void onEvent(Client client, Event event) {
            finalGoals += event.isPredicted() ? 0 : 1;
        }

        @Override
        public void onEventConfirmed(Client client, Event event) {
            finalGoals++;
        }
    }
}
