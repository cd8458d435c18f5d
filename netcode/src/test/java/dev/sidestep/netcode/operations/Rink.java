package dev.sidestep.netcode.operations;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Pucks;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A server on simulated time whose polling thread is the test's, which runs the others' tasks only when it chooses. */
final class Rink {
    final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    final Server server;
    final Cell cell;

    private final Game game = Pucks.builder().build();
    private final SeededNetwork network = new SeededNetwork(1);
    private final MemoryTransport serverEnd = network.listen();
    private final List<Client> clients = new ArrayList<>();
    private long nowNs;

    Rink() {
        server = Server.builder(serverEnd).build();
        cell = server.newCell("rink").game(game).open();
    }

    Client join() {
        Client client = Client.builder(network.connect(serverEnd)).game(game).build();
        clients.add(client);
        play();
        return client;
    }

    /** Half a second. */
    void play() {
        for (int i = 0; i < 50; i++) {
            nowNs += 10_000_000;
            clients.forEach(client -> client.poll(nowNs));
            server.poll(nowNs);
        }
    }

    Runnable nextTask() throws InterruptedException {
        Runnable task = tasks.poll(1, TimeUnit.MINUTES);
        if (task == null) {
            throw new AssertionError("nothing was asked of the polling thread");
        }
        return task;
    }
}
