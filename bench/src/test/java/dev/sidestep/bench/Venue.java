package dev.sidestep.bench;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A server with one cell, and its clients behind seeded links, all on simulated time. */
final class Venue implements AutoCloseable {
    static final long FRAME_NS = 1_000_000_000L / 144;
    static final LinkConditions LOSSY =
            LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(150)).withLossPercent(5);

    final Server server = Server.builder().build();
    final List<Client> clients = new ArrayList<>();
    final Cell cell;

    private long nowNs;

    Venue(Game game, Consumer<Cell.Builder> options) {
        Cell.Builder builder = server.newCell("hall").game(game);
        options.accept(builder);
        cell = builder.open();
    }

    Simulation world() {
        return cell.simulation();
    }

    MovingParts parts() {
        return MovingParts.of(world());
    }

    /** Adds a client on the lossy link, and plays until it has settled in with a local player for each avatar. */
    Client join(Consumer<Client.Builder> options, long... avatars) {
        Client client = connect(
                new LinkConditioner(server.connectLocally(), LOSSY, clients.size()),
                options.andThen(builder -> builder.localPlayers(avatars.length)));
        play(2);
        for (int player = 0; player < avatars.length; player++) {
            connectionOf(client).setAvatar(player, avatars[player]);
        }
        play(3);
        return client;
    }

    Client join(long... avatars) {
        return join(builder -> {}, avatars);
    }

    Client connect(Transport link, Consumer<Client.Builder> options) {
        Client.Builder builder = Client.builder(link).game(world().game());
        options.accept(builder);
        Client client = builder.build();
        clients.add(client);
        return client;
    }

    Connection connectionOf(Client client) {
        return cell.members().stream()
                .filter(member -> member.clientId() == client.clientId())
                .findFirst()
                .orElseThrow();
    }

    void play(double seconds) {
        play(seconds, () -> {});
    }

    void play(double seconds, Runnable afterEachFrame) {
        for (long endNs = nowNs + (long) (seconds * 1e9); nowNs < endNs; nowNs += FRAME_NS) {
            server.poll(nowNs);
            clients.forEach(client -> client.poll(nowNs));
            afterEachFrame.run();
        }
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        server.close();
    }
}
