package dev.sidestep.web.client.internal.link;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.teavm.jso.JSBody;
import org.teavm.jso.ajax.XMLHttpRequest;

/** Asks a web server what it offers, at its path {@code sidestep}. */
public final class HttpDirectory implements Directory {
    private static final int OK = 200;
    private static final int FORBIDDEN = 403;
    private static final int UNAVAILABLE = 503;
    private static final int NO_ANSWER = 0;
    private static final int NO_PORT = 0;
    private static final int NOT_OURS = -1;

    private final String url;
    private final boolean mayUseWebTransport;
    private final boolean mayUseWebSocket;

    /** @throws IllegalArgumentException if the URL is not of HTTP or HTTPS, or holds more than a place */
    public HttpDirectory(String serverUrl, boolean mayUseWebTransport, boolean mayUseWebSocket) {
        url = resolve(serverUrl);
        if (url.isEmpty()) {
            throw new IllegalArgumentException(
                    "a server's URL is like https://example.com:8443/, with no user, query or fragment");
        }
        this.mayUseWebTransport = mayUseWebTransport;
        this.mayUseWebSocket = mayUseWebSocket;
    }

    @Override
    public void lookUp(Consumer<List<Route>> found, Consumer<String> failed) {
        XMLHttpRequest request = new XMLHttpRequest();
        request.onLoadEnd(event -> {
            String json = request.getResponseText();
            if (request.getStatus() != OK || webTransportPort(json) == NOT_OURS) {
                failed.accept(explain(request.getStatus(), json));
                return;
            }
            List<Route> routes = routesIn(json);
            if (routes.isEmpty()) {
                failed.accept(
                        WebTransportLink.isSupported()
                                ? "the server does not offer WebTransport"
                                : "this browser has no WebTransport for this page");
            } else {
                found.accept(routes);
            }
        });
        request.open("GET", url);
        request.send();
    }

    private List<Route> routesIn(String json) {
        List<Route> routes = new ArrayList<>();
        int port = webTransportPort(json);
        if (mayUseWebTransport && port != NO_PORT && WebTransportLink.isSupported()) {
            String[] hashes = certificateHashes(json);
            String sessionUrl = "https://" + hostOf(url, hashes.length > 0) + ":" + port + "/sidestep/webtransport";
            routes.add(new Route(true, listener -> new WebTransportLink(sessionUrl, hashes, listener)));
        }
        if (mayUseWebSocket) {
            String socketUrl = "ws" + url.substring("http".length()) + "/websocket";
            routes.add(new Route(false, listener -> new WebSocketLink(socketUrl, listener)));
        }
        return routes;
    }

    private static String explain(int status, String body) {
        return switch (status) {
            // A proxy gives the same status when the server behind it is down.
            case UNAVAILABLE ->
                body.startsWith("The server is full") ? "the server is full" : "the server is not available";
            case FORBIDDEN -> "the server does not list this page's origin";
            // A browser hides from a page that another origin has refused it.
            case NO_ANSWER -> "the server cannot be reached, or does not list this page's origin";
            default -> "no game answers at the server's address (HTTP status " + status + ")";
        };
    }

    /** Empty if it will not do. */
    @JSBody(params = "serverUrl", script = """
            try {
              var url = new URL(serverUrl, location.href);
              var isPlain = /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash);
              return isPlain ? url.origin + url.pathname.replace(/\\/?$/, '/sidestep') : '';
            } catch (malformed) {
              return '';
            }""")
    private static native String resolve(String serverUrl);

    /** Chromium's QUIC tries only the first address of {@code localhost}, which is IPv6's. */
    @JSBody(
            params = {"url", "isSelfMade"},
            script =
                    "var host = new URL(url).hostname; return isSelfMade && host === 'localhost' ? '127.0.0.1' : host;")
    private static native String hostOf(String url, boolean isSelfMade);

    @JSBody(
            params = "json",
            script = "try { return JSON.parse(json).webTransportPort | 0; } catch (malformed) { return -1; }")
    private static native int webTransportPort(String json);

    @JSBody(params = "json", script = "return JSON.parse(json).certificateHashes || [];")
    private static native String[] certificateHashes(String json);
}
