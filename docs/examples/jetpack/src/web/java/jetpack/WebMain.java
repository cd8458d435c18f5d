package jetpack;

import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.transport.CombinedTransport;
import dev.sidestep.netcode.transport.UdpTransport;
import dev.sidestep.web.server.WebServer;

/** A dedicated server that serves the page, and has browsers and UDP players in one sky. */
public final class WebMain {
    private WebMain() {}

    public static void main(String[] args) {
        WebServer web =
                WebServer.builder("127.0.0.1", 8080).classPathFiles("site").build();
        UdpTransport udp = UdpTransport.listen("127.0.0.1", 7777);
        ServerHost.start(Sky.serve(Server.builder(CombinedTransport.of(udp, web))));
        System.out.println("open " + web.url());
    }
}
