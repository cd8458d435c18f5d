package dev.sidestep.web.demo.page;

import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.demo.run.TrafficSettings;
import dev.sidestep.demo.world.Playground;
import dev.sidestep.ecs.Field;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.CombinedTransport;
import dev.sidestep.netcode.transport.UdpTransport;
import dev.sidestep.web.server.WebServer;
import java.net.URI;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The demo's server with the page, on loopback. It times nobody out, so a slow machine loses no player. */
final class Venue implements AutoCloseable {
    static final String SITE = "dev/sidestep/web/demo/site";

    private final UdpTransport udp = UdpTransport.listen("127.0.0.1", 0);
    private final WebServer web =
            WebServer.builder("127.0.0.1", 0).classPathFiles(SITE).build();
    private final Server server;
    private final Arena arena;
    private final ServerHost host;

    Venue() {
        this(UnaryOperator.identity());
    }

    Venue(UnaryOperator<Server.Builder> options) {
        server = options.apply(TrafficSettings.DEFAULTS.server(CombinedTransport.of(udp, web)))
                .timeout(Tab.PATIENCE.multipliedBy(5))
                .build();
        arena = Arena.builder(ArenaRules.builder(Playground.level()).build()).open(server);
        host = ServerHost.start(server);
    }

    URI url() {
        return web.url();
    }

    int udpPort() {
        return udp.localAddress().getPort();
    }

    int slotsTaken() {
        return onServer(() -> server.connections().size());
    }

    /** Waits until a player of this name is in the arena, and its input arrives. */
    Connection awaitPlayer(String name) {
        return Tab.await(
                "the player " + name,
                () -> onServer(() -> arena.cell().members().stream()
                        .filter(member -> member.count(Counter.INPUT_TICKS) > member.count(Counter.LATE_INPUTS))
                        .filter(member -> new Scoreboard(
                                        arena.instagib(), arena.cell().simulation())
                                .nameOf(member.avatar())
                                .equals(name))
                        .findFirst()
                        .orElse(null)));
    }

    /** Waits until this many more of a player's inputs have come in time. */
    void awaitInputs(Connection player, int ticks) {
        Supplier<Long> inTime =
                () -> onServer(() -> player.count(Counter.INPUT_TICKS) - player.count(Counter.LATE_INPUTS));
        long goal = inTime.get() + ticks;
        Tab.await("more input", () -> inTime.get() >= goal);
    }

    int read(Connection player, Field field) {
        return onServer(() -> arena.cell().simulation().get(player.avatar(), field));
    }

    <T> T onServer(Supplier<T> task) {
        return host.submit(task).join();
    }

    @Override
    public void close() {
        host.close();
    }
}
