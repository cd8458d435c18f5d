package dev.sidestep.embedding.guest;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.testing.MemoryNetwork;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.nio.file.Path;
import java.util.List;

/** Two matches at once: one hosted on a thread over UDP, and one recorded in memory. Each has two players. */
public final class Matches {
    private static final int START_X = -128;

    private final Level level = Level.builder()
            .room(0, 512, Outline.regular(8, 0, 0, 512))
            .spawnPoint(START_X, -64, 0)
            .spawnPoint(START_X, 64, 0)
            .build();
    private final ArenaRules rules = ArenaRules.builder(level).build();
    private final Game game = Game.builder().module(rules).build();

    private Matches() {}

    /** Plays until every player has run to the middle, calls {@code beforeClosing}, and closes everything. */
    public static void play(Path recording, Runnable beforeClosing) throws InterruptedException {
        new Matches().playBoth(recording, beforeClosing);
    }

    private void playBoth(Path recording, Runnable beforeClosing) throws InterruptedException {
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        int port = socket.localAddress().getPort();
        Server hosted = Server.builder(socket).build();
        openArena(hosted);
        MemoryNetwork network = new MemoryNetwork(1);
        Transport end = network.listen();
        try (ServerHost host = ServerHost.start(hosted);
                Server polled = Server.builder(end).build();
                Recorder recorder = Recorder.builder(recording).start(openArena(polled));
                Client first = join(UdpTransport.connect("127.0.0.1", port));
                Client second = join(UdpTransport.connect("127.0.0.1", port));
                Client third = join(network.connect(end));
                Client fourth = join(network.connect(end))) {
            List<Client> clients = List.of(first, second, third, fourth);
            while (!clients.stream().allMatch(Matches::hasArrived)) {
                polled.poll(System.nanoTime());
                clients.forEach(Matches::runForward);
                Thread.sleep(4);
            }
            beforeClosing.run();
        }
    }

    private Cell openArena(Server server) {
        CellHandler handler = new CellHandler() {
            private int joined;

            @Override
            public void onJoin(Cell cell, Connection player) {
                player.setAvatar(
                        rules.spawn(cell.simulation(), level.spawnPoints().get(joined++)));
            }
        };
        return server.newCell("arena").game(game).handler(handler).open();
    }

    private Client join(Transport transport) {
        return Client.builder(transport).game(game).build();
    }

    private static void runForward(Client client) {
        client.poll(System.nanoTime());
        if (!client.isOpen()) {
            throw new IllegalStateException("a client was disconnected");
        }
        if (client.avatar() != Simulation.NO_ENTITY) {
            client.controls().set(Input.FORWARD, 1);
        }
    }

    private static boolean hasArrived(Client client) {
        return client.avatar() != Simulation.NO_ENTITY && client.view().getDouble(client.avatar(), Movement.X) > 0;
    }
}
