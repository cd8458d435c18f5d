package jetpack;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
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
        Level level =
                Level.builder().room(0, 512, Outline.regular(8, 0, 0, 512)).build();
        ArenaRules rules = ArenaRules.builder(level).build();
        Game game = Game.builder().module(rules).build();

        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        Server server = Server.builder(socket).build();
        CellHandler handler = new CellHandler() {
            @Override
            public void onJoin(Cell cell, Connection member) {
                member.setAvatar(rules.spawn(cell.simulation(), SpawnPoint.ofFixed(0, 0, 0)));
            }
        };
        server.newCell("arena").game(game).handler(handler).open();

        UdpTransport link =
                UdpTransport.connect("127.0.0.1", socket.localAddress().getPort());
        try (ServerHost host = ServerHost.start(server);
                Client client = Client.builder(link).game(game).build()) {
            for (double x = 0; x < 256 && client.isOpen(); Thread.sleep(16)) {
                client.poll();
                if (client.avatar() != Simulation.NO_ENTITY) {
                    client.controls().set(Input.FORWARD, 1);
                    x = client.view().getDouble(client.avatar(), Movement.X);
                    System.out.println("x = " + Math.round(x));
                }
            }
            client.whyDisconnected().ifPresent(System.err::println);
        }
    }
}
