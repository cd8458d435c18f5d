package dev.sidestep.demo.cli;

import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.run.TrafficSettings;
import dev.sidestep.demo.run.World;
import dev.sidestep.demo.show.Seat;
import dev.sidestep.demo.window.Play;
import dev.sidestep.demo.window.WindowSettings;
import dev.sidestep.demo.world.Playground;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.ServerHost;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.UdpTransport;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "play", description = "Opens the window. Hosts a game with NPCs on loopback, or joins a server.")
final class PlayCommand implements Callable<Integer> {
    private static final int DEFAULT_NPCS = 8;

    private final Terminal terminal;

    @Mixin
    private final JoinOptions join = new JoinOptions();

    @Mixin(name = "world")
    private final WorldOptions worldOptions = new WorldOptions();

    @Mixin
    private final LinkOptions link = new LinkOptions();

    @Mixin
    private final ClientOptions client = new ClientOptions();

    @Mixin
    private final WindowOptions window = new WindowOptions();

    @Mixin
    private final RunOptions run = new RunOptions();

    @Option(names = "--name", paramLabel = "NAME", order = 1, description = "Your name, in any script.")
    private String name = Messages.NO_NAME;

    @Spec
    private @Nullable CommandSpec spec;

    PlayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (join.tokenCount() > (join.address().isPresent() ? 1 : 0)) {
            throw new UsageException("play takes one --token, and only with --connect");
        }
        LinkConditions conditions = link.conditions();
        if (join.address().isPresent()) {
            refuseWorldOptions();
            Address server = join.address().get();
            WindowSettings settings = window.settings(run.lengthOr(RunOptions.FOREVER), terminal);
            return play(server::connect, server, conditions, settings);
        }
        World world = worldOptions.load(DEFAULT_NPCS, Playground::level);
        WindowSettings settings = window.settings(run.lengthOr(RunOptions.FOREVER), terminal);
        try (UdpTransport socket = UdpTransport.listen(Address.LOCAL.host(), 0)) {
            Address address =
                    new Address(Address.LOCAL.host(), socket.localAddress().getPort());
            Server server = TrafficSettings.DEFAULTS.server(socket).build();
            world.arena(run.seed()).open(server);
            terminal.note("hosting on " + address);
            try (ServerHost unused = ServerHost.start(server)) {
                return play(server::connectLocally, address, conditions, settings);
            }
        }
    }

    private int play(
            Supplier<Transport> transports, Address server, LinkConditions conditions, WindowSettings settings) {
        Seat seat = new Seat(
                name,
                server.toString(),
                transports,
                transport -> client.applyTo(join.applyTo(Client.builder(transport), 0)),
                conditions,
                run.seed(),
                client.remoteMode());
        Play.Outcome outcome = Play.run(seat, settings);
        run.print(outcome.report(), terminal);
        outcome.failure().ifPresent(terminal::complain);
        return outcome.failure().isPresent() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void refuseWorldOptions() {
        CommandSpec command = Objects.requireNonNull(spec);
        for (OptionSpec option :
                Objects.requireNonNull(command.mixins().get("world")).options()) {
            if (command.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
                throw new UsageException(option.longestName() + " does not go with --connect: the server decides that");
            }
        }
    }
}
