package jetpack;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.util.function.Consumer;

/** The ways to start the game. A player stays for five seconds, and a dedicated server until it is stopped. */
public final class Main {
    private static final int FRAMES = 300;
    private static final int FRAMES_PER_PICTURE = 30;

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        String mode = args.length == 0 ? "single" : args[0];
        String address = args.length < 2 ? "127.0.0.1" : args[1];
        int port = args.length < 3 ? 7777 : Integer.parseInt(args[2]);
        switch (mode) {
            case "single" -> hostAndPlay(Server.builder());
            case "host" -> hostAndPlay(Server.builder(UdpTransport.listen(address, port)));
            case "serve" -> ServerHost.start(Sky.serve(Server.builder(UdpTransport.listen(address, port))));
            case "join" -> play(UdpTransport.connect(address, port));
            default -> throw new IllegalArgumentException("usage: [single|host|serve|join] [ADDRESS] [PORT]");
        }
    }

    private static void hostAndPlay(Server.Builder builder) throws InterruptedException {
        Server server = Sky.serve(builder);
        try (ServerHost host = ServerHost.start(server)) {
            play(server.connectLocally());
        }
    }

    private static void play(Transport link) throws InterruptedException {
        Consumer<String> screen = System.out::println;
        try (Client client = Player.connect(link, screen)) {
            for (int frame = 0; frame < FRAMES && client.isOpen(); frame++) {
                client.poll();
                if (client.hasSimulation() && frame % FRAMES_PER_PICTURE == 0) {
                    client.simulation().world().process();
                }
                Thread.sleep(16);
            }
        }
    }
}
