package dev.sidestep.demo.cli;

import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.window.Replay;
import dev.sidestep.netcode.recording.Recording;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Shows, describes or verifies what --record wrote.")
final class ReplayCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "The recording.")
    private Path file = Path.of("");

    @Option(names = "--verify", order = 1, description = "Simulate it again, and fail at the first difference.")
    private boolean verify;

    @Option(names = "--info", order = 2, description = "Print its settings, length and scores.")
    private boolean info;

    @Option(names = "--json", order = 3, description = "Print what --info does as one JSON object.")
    private boolean json;

    @Mixin
    private final WindowOptions window = new WindowOptions();

    private Duration length = RunOptions.FOREVER;

    ReplayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(names = "--seconds", paramLabel = "S", order = 50, description = "Close the window after this long.")
    void seconds(String text) {
        length = RunOptions.parseLength(text);
    }

    @Override
    public Integer call() {
        try (Recording recording = Recording.open(file)) {
            Instagib instagib = gameOf(recording);
            if (!recording.isComplete()) {
                terminal.note(file + " was cut short, and plays up to tick " + recording.lastTick());
            }
            if (verify) {
                verify(recording, instagib);
            }
            if (info || json) {
                RecordingSummary summary = new RecordingSummary(recording, instagib);
                terminal.out().println(json ? summary.toJson() : summary.toText());
            } else if (!verify) {
                Replay.watch(recording, instagib, window.settings(length, terminal));
            }
        }
        return ExitCode.OK;
    }

    private Instagib gameOf(Recording recording) {
        try {
            return Instagib.fromSetup(recording.setup(), recording.tickRateHz());
        } catch (IllegalArgumentException e) {
            throw new RunFailure(file + " is not a recording of this game: " + e.getMessage(), e);
        }
    }

    private void verify(Recording recording, Instagib instagib) {
        recording.verify(instagib.game()).ifPresent(divergence -> {
            throw new RunFailure(file + " differs " + divergence);
        });
        if (!json) {
            terminal.out()
                    .println("verified: ticks " + recording.firstTick() + " to " + recording.lastTick()
                            + " are as recorded");
        }
    }
}
