package recipes;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Correction;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A yard whose players are 150 ms from the server, in simulated time. Frames are shorter than ticks. */
final class Match implements AutoCloseable {
    static final int FRAMES_A_SECOND = 144;
    static final long FRAME_NS = 1_000_000_000L / FRAMES_A_SECOND;
    private static final LinkConditions LAG = LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(150));

    private final Server server = Server.builder().build();
    private final List<Player> players = new ArrayList<>();
    private long nowNs;

    final Cell cell = Yard.open(server);
    final Simulation world = cell.simulation();

    static SpawnPoint at(double x, double y) {
        return SpawnPoint.ofFixed(Fixed.of(x), Fixed.of(y), 0);
    }

    /** A player who faces east, and whose clock has settled. */
    Player join(double x, double y) {
        Player player = new Player();
        players.add(player);
        playUntil(() -> cell.members().size() == players.size());
        cell.members().get(players.size() - 1).setAvatar(Yard.spawnPlayer(world, at(x, y)));
        play(2);
        return player;
    }

    void setPredictionRadius(double units) {
        cell.members().forEach(member -> member.setPredictionRadius(units));
        play(1);
    }

    void play(double seconds) {
        play(seconds, () -> {});
    }

    void play(double seconds, Runnable afterEachFrame) {
        for (int frame = 0; frame < seconds * FRAMES_A_SECOND; frame++) {
            frame();
            afterEachFrame.run();
        }
    }

    /** Returns how many frames it took. */
    int playUntil(BooleanSupplier isDone) {
        int frames = 0;
        for (; !isDone.getAsBoolean(); frames++) {
            assertTrue(frames < 5 * FRAMES_A_SECOND, "it did not happen in five seconds");
            frame();
        }
        return frames;
    }

    private void frame() {
        nowNs += FRAME_NS;
        server.poll(nowNs);
        players.forEach(player -> player.client.poll(nowNs));
    }

    @Override
    public void close() {
        players.forEach(player -> player.client.close());
        server.close();
    }

    final class Player implements ClientListener {
        /** What became of its own coins. */
        final List<String> heard = new ArrayList<>();

        final List<String> corrections = new ArrayList<>();
        final Client client = Client.builder(new LinkConditioner(server.connectLocally(), LAG, 1))
                .game(Yard.GAME)
                .listener(this)
                .build();

        int purse() {
            return client.simulation().get(client.avatar(), Purse.COINS);
        }

        double drawn(long entity, Field field) {
            return client.view().getDouble(entity, field);
        }

        @Override
        public void onEvent(Client client, Event event) {
            note("taken", event);
        }

        @Override
        public void onEventConfirmed(Client client, Event event) {
            note("confirmed", event);
        }

        @Override
        public void onEventWithdrawn(Client client, Event event) {
            note("withdrawn", event);
        }

        @Override
        public void onCorrection(Client client, Correction correction) {
            corrections.add(correction.toString());
        }

        private void note(String what, Event event) {
            if (event.is(Purse.TOOK_COIN) && event.source() == client.avatar()) {
                heard.add(what);
            }
        }
    }
}
