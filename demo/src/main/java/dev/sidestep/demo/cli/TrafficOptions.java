package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.TrafficSettings;
import java.util.OptionalInt;
import picocli.CommandLine.Option;

/** How much a server and its clients send each other. */
final class TrafficOptions {
    private static final int MIN_BYTES_PER_SECOND = 2000;
    private static final int MAX_BYTES_PER_SECOND = 1_000_000_000;

    @Option(names = "--half-rate-input", order = 16, description = "Clients send their input every other tick.")
    private boolean halfRateInput;

    private OptionalInt bytesPerSecond = OptionalInt.empty();

    @Option(
            names = "--bandwidth",
            paramLabel = "BYTES",
            order = 15,
            description = "Snapshot bytes a second for each client (one full packet a snapshot).")
    void bandwidth(String text) {
        bytesPerSecond = OptionalInt.of(Values.count("--bandwidth", text, MIN_BYTES_PER_SECOND, MAX_BYTES_PER_SECOND));
    }

    TrafficSettings settings() {
        return new TrafficSettings(bytesPerSecond, halfRateInput);
    }
}
