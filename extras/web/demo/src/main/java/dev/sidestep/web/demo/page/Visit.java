package dev.sidestep.web.demo.page;

import dev.sidestep.demo.show.Host;
import dev.sidestep.demo.show.LiveGame;
import dev.sidestep.demo.show.Seat;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.web.client.BrowserTransport;
import dev.sidestep.web.client.BrowserTransport.Protocol;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One game, from joining to leaving. */
final class Visit {
    /** It leaves room to fall back from WebTransport. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);

    final LiveGame game;
    private final Parameters parameters;
    private @Nullable BrowserTransport transport;
    private long lastPollNs = System.nanoTime();
    private long playedNs;

    /** Starts to connect. */
    Visit(Parameters parameters, String name, @Nullable ConnectToken token, String serverName, Host host) {
        this.parameters = parameters;
        game = new LiveGame(
                new Seat(
                        name,
                        serverName,
                        this::connect,
                        link -> client(link, token),
                        parameters.conditions(),
                        1,
                        RemoteMode.INTERPOLATE),
                host);
    }

    void poll(long nowNs) {
        playedNs += game.isLoading() ? 0 : nowNs - lastPollNs;
        game.update((nowNs - lastPollNs) / 1e9f);
        lastPollNs = nowNs;
    }

    /** Whether the player has been in the arena for as long as the URL asked. */
    boolean isTimeUp() {
        Duration length = parameters.length();
        return length != null && !game.isLoading() && playedNs >= length.toNanos();
    }

    /** Why there is no connection, as a phrase. If no link could be opened, the transport knows more than the client. */
    Optional<String> loss() {
        boolean hadNoLink = game.end().equals(Optional.of(DisconnectReason.UNREACHABLE));
        return hadNoLink && transport != null ? transport.failure().or(game::loss) : game.loss();
    }

    /** What carries the packets, once one has come. */
    Optional<Protocol> protocol() {
        return transport == null ? Optional.empty() : transport.protocol();
    }

    private Transport connect() {
        Protocol only = parameters.protocol();
        transport = only == null ? BrowserTransport.connect() : BrowserTransport.connect(".", only);
        return transport;
    }

    private static Client.Builder client(Transport link, @Nullable ConnectToken token) {
        Client.Builder client = Client.builder(link).connectTimeout(CONNECT_TIMEOUT);
        return token == null ? client : client.token(token);
    }
}
