package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.movement.wad.DemoTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "trace", description = "Plays a Doom demo on a map, and prints a player's state after each tic as CSV.")
final class TraceCommand implements Callable<Integer> {
    private static final int MAX_PLAYERS = 4;

    private final Terminal terminal;

    @Mixin
    private final MapOptions mapOptions = new MapOptions();

    @Option(names = "--demo", paramLabel = "FILE", order = 1, description = "The demo, a .lmp file.")
    private @Nullable Path demoFile;

    @Option(names = "--crossings", order = 3, description = "Print the special lines that the player crosses instead.")
    private boolean crossings;

    private int player = 1;

    TraceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(names = "--player", paramLabel = "N", order = 2, description = "Whom to follow, from 1 to 4 (1).")
    void player(String text) {
        player = Values.count("--player", text, 1, MAX_PLAYERS);
    }

    @Override
    public Integer call() throws IOException {
        if (demoFile == null) {
            throw new UsageException("trace needs --demo");
        }
        MapOptions.Choice map = mapOptions.load().orElseThrow(() -> new UsageException("trace needs --wad"));
        DemoTrace trace = DemoTrace.read(demoFile, map.wad(), map.name());
        if (!trace.players().contains(player)) {
            throw new RunFailure(demoFile + ": has no player " + player + "; its players are " + trace.players());
        }
        trace.warnings().forEach(warning -> terminal.note("warning: " + demoFile + ": " + warning));
        if (crossings) {
            trace.writeCrossings(player, terminal.out());
        } else {
            trace.writeStates(player, terminal.out());
        }
        return ExitCode.OK;
    }
}
