package dev.sidestep.demo.cli;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.security.ConnectToken;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which server to join, and with what. */
final class JoinOptions {
    private static final int MAX_TIMEOUT_SECONDS = 60;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            order = 11,
            description = "A connect token, for a server with a key. Each client needs its own.")
    private final List<String> tokens = new ArrayList<>();

    private @Nullable Address address;
    private Duration timeout = Duration.ofSeconds(5);

    @Option(names = "--connect", paramLabel = "HOST:PORT", order = 10, description = "The server to join.")
    void connect(String text) {
        address = Address.parse(text);
    }

    @Option(names = "--connect-timeout", paramLabel = "S", order = 12, description = "How long to try to reach it (5).")
    void connectTimeout(String text) {
        timeout = Values.seconds("--connect-timeout", text, 1, MAX_TIMEOUT_SECONDS);
    }

    Optional<Address> address() {
        return Optional.ofNullable(address);
    }

    int tokenCount() {
        return tokens.size();
    }

    /** Gives the client with this number, counted from 0, the timeout and its token if there are any. */
    Client.Builder applyTo(Client.Builder client, int number) {
        client.connectTimeout(timeout);
        try {
            return tokens.isEmpty() ? client : client.token(ConnectToken.fromText(tokens.get(number)));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--token: " + e.getMessage());
        }
    }
}
