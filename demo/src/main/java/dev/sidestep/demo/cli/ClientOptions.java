package dev.sidestep.demo.cli;

import dev.sidestep.netcode.RemoteMode;
import picocli.CommandLine.Option;

/** How a client shows the game. */
final class ClientOptions {
    private RemoteMode remoteMode = RemoteMode.INTERPOLATE;

    @Option(
            names = "--remote",
            paramLabel = "MODE",
            order = 40,
            description = "How other entities are shown: interpolate (the default) or simulate.")
    void remote(String text) {
        remoteMode = Values.either("--remote", text, RemoteMode.INTERPOLATE, RemoteMode.SIMULATE);
    }

    RemoteMode remoteMode() {
        return remoteMode;
    }
}
