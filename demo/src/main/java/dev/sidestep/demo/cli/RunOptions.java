package dev.sidestep.demo.cli;

import dev.sidestep.demo.report.Report;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The length of a run, its seed and the form of its report. */
final class RunOptions {
    /** Longer than any process lives, and short enough to count in nanoseconds. */
    static final Duration FOREVER = Duration.ofDays(100 * 365);

    private static final double MIN_SECONDS = 0.05;
    private static final double MAX_SECONDS = 1e9;

    private @Nullable Duration length;
    private long seed = 1;

    @Option(names = "--json", order = 52, description = "Print the report as one JSON object.")
    private boolean json;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            order = 50,
            description = "Length of play (10 for a match; otherwise until stopped).")
    void seconds(String text) {
        length = parseLength(text);
    }

    static Duration parseLength(String text) {
        return Values.seconds("--seconds", text, MIN_SECONDS, MAX_SECONDS);
    }

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 51,
            description = "Seed of the bots, NPCs and simulated links (1).")
    void seed(String text) {
        seed = Values.whole("--seed", text, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    long seed() {
        return seed;
    }

    Duration lengthOr(Duration fallback) {
        return length == null ? fallback : length;
    }

    long ticksOr(Duration fallback, int tickRateHz) {
        return Math.round(lengthOr(fallback).toNanos() / 1e9 * tickRateHz);
    }

    void print(Report report, Terminal terminal) {
        terminal.out().println(json ? report.toJson() : report.toText());
    }
}
