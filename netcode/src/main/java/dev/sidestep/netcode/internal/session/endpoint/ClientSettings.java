package dev.sidestep.netcode.internal.session.endpoint;

import dev.sidestep.netcode.internal.support.Ranges;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link ClientEndpoint} joins. Start from {@link #DEFAULTS}.
 *
 * @param token for a server that has a key
 * @param ticket takes over a live slot, and is then used in place of the token
 * @param connectTimeout how long to try, counted from the first poll; from a second to an hour
 * @param timeout silence after which the server is given up, from a second to an hour
 */
public record ClientSettings(
        @Nullable ConnectToken token, @Nullable ReconnectTicket ticket, Duration connectTimeout, Duration timeout) {
    /** No token, no ticket, and 10 seconds for each timeout. */
    public static final ClientSettings DEFAULTS =
            new ClientSettings(null, null, Duration.ofSeconds(10), Duration.ofSeconds(10));

    public ClientSettings {
        Ranges.checkTimeout("the connect timeout", connectTimeout);
        Ranges.checkTimeout("the timeout", timeout);
    }

    public ClientSettings withToken(@Nullable ConnectToken token) {
        return new ClientSettings(token, ticket, connectTimeout, timeout);
    }

    public ClientSettings withTicket(@Nullable ReconnectTicket ticket) {
        return new ClientSettings(token, ticket, connectTimeout, timeout);
    }

    public ClientSettings withConnectTimeout(Duration connectTimeout) {
        return new ClientSettings(token, ticket, connectTimeout, timeout);
    }

    public ClientSettings withTimeout(Duration timeout) {
        return new ClientSettings(token, ticket, connectTimeout, timeout);
    }
}
