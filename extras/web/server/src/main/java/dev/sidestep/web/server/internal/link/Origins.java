package dev.sidestep.web.server.internal.link;

import io.netty.util.NetUtil;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides which pages may connect: those that the game lists, and the server's own.
 *
 * <p>That a page's origin equals the host it asks for does not make it the server's own, because anyone can point a name
 * of theirs at this machine. So the name must be one that no stranger controls, or one that the browser has checked
 * against the server's certificate.
 */
public final class Origins {
    private static final Pattern FORM =
            Pattern.compile("(https?)://([a-z0-9._-]+|\\[[0-9a-f:.]+])(?::([0-9]{1,5}))?/?");
    private static final Set<String> LOOPBACK_HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final int MAX_PORT = 65_535;

    /** In lower case, and with the port always given. */
    public record Origin(String scheme, String host, int port) {}

    private final Set<Origin> listed;
    private final String boundHost;
    private final boolean isSecure;

    public Origins(Set<Origin> listed, String boundHost, boolean isSecure) {
        this.listed = Set.copyOf(listed);
        this.boundHost = boundHost.toLowerCase(Locale.ROOT);
        this.isSecure = isSecure;
    }

    public static Origin parse(String text) {
        Origin origin = tryParse(text);
        if (origin == null) {
            throw new IllegalArgumentException("an origin is like https://example.com or http://example.com:8080, not "
                    + text.replaceAll("\\p{Cntrl}", "?"));
        }
        return origin;
    }

    /** Whether a request's {@code Host} is a name of this server. */
    public boolean knowsHost(@Nullable String authority) {
        Origin own = ownOrigin(authority);
        return own != null
                && (isTrusted(own.host())
                        || listed.stream().anyMatch(origin -> origin.host().equals(own.host())));
    }

    /** Whether a page of this origin may connect. With none it is not a page, and could claim any. */
    public boolean allows(@Nullable String originHeader, @Nullable String authority) {
        if (originHeader == null) {
            return true;
        }
        Origin page = tryParse(originHeader);
        Origin own = ownOrigin(authority);
        return page != null && (listed.contains(page) || (own != null && isOwn(page, own)));
    }

    /** A page at {@code localhost} may dial {@code 127.0.0.1}, since a browser's QUIC tries only one address of a name. */
    private boolean isOwn(Origin page, Origin own) {
        boolean isSameHost = page.host().equals(own.host())
                || (LOOPBACK_HOSTS.contains(page.host()) && LOOPBACK_HOSTS.contains(own.host()));
        return isSameHost && isTrusted(own.host()) && page.scheme().equals(own.scheme()) && page.port() == own.port();
    }

    private boolean isTrusted(String host) {
        return isSecure
                || host.equals(boundHost)
                || host.equals("localhost")
                || NetUtil.isValidIpV4Address(host)
                || NetUtil.isValidIpV6Address(host);
    }

    /** The scheme is that of the pages, which may be plain although WebTransport never is. */
    private @Nullable Origin ownOrigin(@Nullable String authority) {
        return authority == null ? null : tryParse((isSecure ? "https://" : "http://") + authority);
    }

    private static @Nullable Origin tryParse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        int usualPort = parts.group(1).equals("https") ? 443 : 80;
        int port = parts.group(3) == null ? usualPort : Integer.parseInt(parts.group(3));
        return port > MAX_PORT ? null : new Origin(parts.group(1), parts.group(2), port);
    }
}
