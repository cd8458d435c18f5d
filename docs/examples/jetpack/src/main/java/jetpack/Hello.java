package jetpack;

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
import dev.sidestep.netcode.transport.UdpTransport;

/** A server and a predicting client on the built-in movement, and nothing else. */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) throws InterruptedException {
        System.out.println("ran to x = " + runToTheMiddle());
    }

    static double runToTheMiddle() throws InterruptedException {
        Level level = Level.builder()
                .room(0, 512, Outline.regular(8, 0, 0, 512))
                .spawnPoint(-256, 0, 0)
                .build();
        ArenaRules rules = ArenaRules.builder(level).build();
        Game game = Game.builder().module(rules).build();

        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        int port = socket.localAddress().getPort();
        Server server = Server.builder(socket).build();
        server.newCell("arena")
                .game(game)
                .handler(new CellHandler() {
                    @Override
                    public void onJoin(Cell cell, Connection player) {
                        player.setAvatar(rules.spawn(
                                cell.simulation(), level.spawnPoints().get(0)));
                    }
                })
                .open();

        try (ServerHost host = ServerHost.start(server);
                Client client = Client.builder(UdpTransport.connect("127.0.0.1", port))
                        .game(game)
                        .build()) {
            double x = -256;
            while (x < 0 && client.isOpen()) {
                client.poll(System.nanoTime());
                if (client.avatar() != Simulation.NO_ENTITY) {
                    client.controls().set(Input.FORWARD, 1);
                    x = client.view().getDouble(client.avatar(), Movement.X);
                }
                Thread.sleep(16);
            }
            return x;
        }
    }
}
