package dev.sidestep.web.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** A web server on loopback, ways to reach it, and what it logs. */
@Timeout(60)
abstract class Rig {
    enum Way {
        WEBSOCKET,
        WEBTRANSPORT
    }

    private static final HttpClient PLAIN = newClient().build();

    HttpClient http = PLAIN;
    WebServer web;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;

    static HttpClient.Builder newClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }

    /** The test's timeout ends the wait. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(2);
        }
    }

    @BeforeEach
    void captureLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void closeAll() throws Exception {
        System.setErr(standardError);
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    List<String> logged() {
        return log.toString(UTF_8).lines().toList();
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    void serve(Consumer<WebServer.Builder> options) {
        WebServer.Builder builder = WebServer.builder("127.0.0.1", 0);
        options.accept(builder);
        web = closeLater(builder.build());
    }

    String ownOrigin() {
        return web.url().getScheme() + "://" + web.url().getAuthority();
    }

    HttpResponse<String> get(String path, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(web.url().resolve(path));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString(ISO_8859_1));
    }

    List<String> hashes() throws Exception {
        return Pattern.compile("[0-9a-f]{64}")
                .matcher(get("/sidestep").body())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    Tab dial(Way way) throws Exception {
        return way == Way.WEBSOCKET
                ? closeLater(new WebSocketTab(http, web, "Origin", ownOrigin()))
                : dialTrusting(hashes());
    }

    WebTransportTab dialTrusting(List<String> hashes) throws Exception {
        WebTransportTab tab = closeLater(new WebTransportTab(web, hashes));
        assertThat(tab.open(ownOrigin())).isEqualTo(200);
        return tab;
    }

    Socket socket() throws IOException {
        return closeLater(
                new Socket(web.localAddress().getAddress(), web.localAddress().getPort()));
    }

    /** Sends these bytes, and returns all that comes until the server closes. */
    String exchange(String request) throws IOException {
        try (Socket socket = socket()) {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (SocketException reset) {
            return "";
        }
    }

    /** Checks that a packet of the largest size gets there and back. */
    SocketAddress echo(Tab tab) throws Exception {
        byte[] packet = new byte[1200];
        new Random(1).nextBytes(packet);
        tab.write(packet);
        ByteBuffer got = ByteBuffer.allocate(1201);
        SocketAddress[] peer = new SocketAddress[1];
        await(() -> (peer[0] = web.receive(got, 0)) != null);
        assertThat(web.send(peer[0], got.flip(), 0)).isTrue();
        await(() -> !tab.arrived.isEmpty());
        assertThat(tab.arrived.remove()).isEqualTo(packet);
        return peer[0];
    }
}
