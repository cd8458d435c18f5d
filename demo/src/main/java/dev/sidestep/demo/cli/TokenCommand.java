package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ServerKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Prints a token that admits one client, once, to a server with the same key.")
final class TokenCommand implements Callable<Integer> {
    private static final double MAX_SECONDS = 1e9;

    private final Terminal terminal;

    @Option(names = "--key-file", paramLabel = "FILE", order = 1, description = "The server's key.")
    private @Nullable Path keyFile;

    @Option(names = "--create-key", order = 2, description = "First make the key file, unless it exists.")
    private boolean createKey;

    private @Nullable Long clientId;
    private Duration lifetime = Duration.ofMinutes(5);

    TokenCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(
            names = "--client-id",
            paramLabel = "N",
            order = 3,
            description = "The player's number (a random one). A newcomer replaces a client with the same.")
    void clientId(String text) {
        clientId = Values.whole("--client-id", text, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Option(names = "--expires", paramLabel = "SECONDS", order = 4, description = "How long it can be used (300).")
    void expires(String text) {
        lifetime = Values.seconds("--expires", text, 0, MAX_SECONDS);
    }

    @Override
    public Integer call() throws IOException {
        if (keyFile == null) {
            throw new UsageException("token needs --key-file");
        }
        if (Files.notExists(keyFile)) {
            if (!createKey) {
                throw new RunFailure("there is no key file " + keyFile + "; --create-key makes one");
            }
            ServerKey.generate().write(keyFile);
            terminal.note("created the key file " + keyFile);
        }
        long id = clientId != null ? clientId : new SecureRandom().nextLong(1, Long.MAX_VALUE);
        ConnectToken token =
                ConnectToken.mint(ServerKey.read(keyFile), id, Instant.now().plus(lifetime), new byte[0]);
        terminal.out().println(token.toText());
        return ExitCode.OK;
    }
}
