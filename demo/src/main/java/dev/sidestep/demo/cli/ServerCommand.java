package dev.sidestep.demo.cli;

import dev.sidestep.demo.fleet.Monitoring;
import dev.sidestep.demo.game.Arena;
import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.run.ServerLoop;
import dev.sidestep.demo.run.TrafficSettings;
import dev.sidestep.demo.run.World;
import dev.sidestep.demo.world.Playground;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.transport.CombinedTransport;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "server",
        description = "Runs a dedicated server. On Ctrl-C or SIGTERM it tells its clients and prints its report.")
final class ServerCommand implements Callable<Integer> {
    private static final int MAX_CLIENTS = 65_536;

    private final Terminal terminal;

    @Mixin
    private final WorldOptions worldOptions = new WorldOptions();

    @Mixin
    private final TrafficOptions traffic = new TrafficOptions();

    @Mixin
    private final LinkOptions link = new LinkOptions();

    @Mixin
    private final RunOptions run = new RunOptions();

    @Mixin
    private final RecordOptions recording;

    @Mixin
    private final MonitoringOptions monitoringOptions = new MonitoringOptions();

    @Mixin
    private final WebOptions webOptions = new WebOptions();

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            order = 1,
            description = "Where to listen (127.0.0.1); 0.0.0.0 or :: for everywhere.")
    private String bind = Address.LOCAL.host();

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            order = 4,
            description = "Admit only clients with a token made from this key.")
    private @Nullable Path keyFile;

    private int port = Address.DEFAULT_PORT;
    private int maxClients = 64;

    ServerCommand(Terminal terminal) {
        this.terminal = terminal;
        recording = new RecordOptions(terminal);
    }

    @Option(names = "--port", paramLabel = "PORT", order = 2, description = "UDP port (7777); 0 picks a free one.")
    void port(String text) {
        port = Values.count("--port", text, 0, Address.MAX_PORT);
    }

    @Option(names = "--max-clients", paramLabel = "N", order = 3, description = "The most clients at a time (64).")
    void maxClients(String text) {
        maxClients = Values.count("--max-clients", text, 1, MAX_CLIENTS);
    }

    @Override
    public Integer call() throws IOException {
        World world = webOptions.isGiven() ? worldOptions.load(0, Playground::level) : worldOptions.load(0);
        try (Monitoring monitoring = new Monitoring()) {
            Report report;
            try (UdpTransport socket = UdpTransport.listen(bind, port);
                    Transport web = webOptions.listen(bind, port);
                    ServerLoop loop = open(world, web == null ? socket : CombinedTransport.of(socket, web))) {
                BooleanSupplier stopRequested = terminal.listenForStop();
                monitoringOptions.start(monitoring, loop, terminal);
                recording.start(loop.cell(), false);
                loop.add(recording);
                terminal.note("listening on " + socket);
                if (web != null) {
                    terminal.note("web on " + web);
                }
                report = loop.run(run.ticksOr(RunOptions.FOREVER, world.tickRateHz()), stopRequested);
            }
            run.print(report, terminal);
        }
        recording.checkFinished();
        return ExitCode.OK;
    }

    /** The server that the options describe, ready to run. */
    private ServerLoop open(World world, Transport socket) throws IOException {
        TrafficSettings settings = traffic.settings();
        Server.Builder builder = settings.server(LinkOptions.apply(link.conditions(), socket, run.seed()))
                .maxClients(maxClients);
        if (keyFile != null) {
            builder.key(ServerKey.read(keyFile));
        }
        Server server = builder.build();
        Arena.Builder arena = world.arena(run.seed()).halfRateInput(settings.halfRateInput());
        return new ServerLoop(server, arena.open(server).cell());
    }
}
