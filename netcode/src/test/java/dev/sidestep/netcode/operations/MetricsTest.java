package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.status.Counter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricsTest {
    private static final String SCRAPE = "GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n";

    private final Rink rink = new Rink();

    @Test
    void showsTheServerAndEachConnectionInBaseUnits() {
        Client leaver = rink.join();
        rink.join();
        leaver.close();
        rink.play();
        Connection stayer = rink.server.connections().get(0);
        Metrics metrics = Metrics.of(rink.server);
        List<String> expected = List.of(
                "# TYPE sidestep_clients gauge",
                "sidestep_clients 1",
                "# TYPE sidestep_connects_total counter",
                "sidestep_connects_total 2",
                "sidestep_disconnects_total 1",
                "sidestep_ticks_total " + rink.server.count(Counter.TICKS),
                "sidestep_sent_bytes_total " + rink.server.count(Counter.SENT_BYTES),
                "sidestep_snapshot_bytes_total " + rink.server.count(Counter.SNAPSHOT_BITS) / 8.0,
                "sidestep_input_wait_seconds_total " + rink.server.count(Counter.INPUT_WAIT_NANOS) / 1e9,
                "sidestep_connection_sent_bytes_total{client=\"2\"} " + stayer.count(Counter.SENT_BYTES),
                "sidestep_connection_round_trip_seconds{client=\"2\"} "
                        + (double) Math.round(stayer.roundTripMillis() * 1000) / 1e6);
        rink.play();

        assertThat(stayer.count(Counter.SNAPSHOT_BITS)).isPositive();
        assertThat(stayer.count(Counter.INPUT_WAIT_NANOS)).isPositive();
        assertThat(stayer.roundTripMillis()).isPositive();
        assertThat(metrics.toPrometheusText().lines()).containsAll(expected).doesNotHaveDuplicates();
        assertThat(metrics.toPrometheusText()).doesNotContain("client=\"1\"").endsWith("\n");
    }

    @Test
    void aScrapeIsAnsweredFromOneTaskOnThePollingThread() throws Exception {
        try (MetricsEndpoint endpoint = start(rink.tasks::add);
                Socket scraper = send(endpoint, SCRAPE)) {
            Runnable task = rink.nextTask();
            task.run();

            assertThat(readAll(scraper))
                    .startsWith("HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4")
                    .endsWith("\r\n\r\n" + Metrics.of(rink.server).toPrometheusText());
        }
    }

    @ParameterizedTest
    @CsvSource({"/metrics, 200", "/metrics?name=x, 200", "/other, 404"})
    void headGetsTheHeadersOfGetAndNoBody(String path, int status) throws IOException {
        try (MetricsEndpoint endpoint = start(Runnable::run);
                Socket head = send(endpoint, "HEAD " + path + " HTTP/1.1\r\n\r\n");
                Socket get = send(endpoint, "GET " + path + " HTTP/1.1\r\n\r\n")) {
            String page = readAll(get);

            assertThat(page).startsWith("HTTP/1.1 " + status).doesNotEndWith("\r\n\r\n");
            assertThat(readAll(head)).isEqualTo(page.substring(0, page.indexOf("\r\n\r\n") + 4));
        }
    }

    @Test
    void aStalledServerIsUnavailableAndIsAskedOnlyOnce() throws Exception {
        try (MetricsEndpoint endpoint = start(rink.tasks::add);
                Socket first = send(endpoint, SCRAPE);
                Socket second = send(endpoint, SCRAPE)) {
            assertThat(readAll(first)).startsWith("HTTP/1.1 503");
            assertThat(readAll(second)).startsWith("HTTP/1.1 503");
            assertThat(rink.tasks).hasSize(1);
        }
    }

    @Test
    void aClosedHostIsUnavailable() throws IOException {
        Executor closed = task -> {
            throw new RejectedExecutionException();
        };
        try (MetricsEndpoint endpoint = start(closed);
                Socket scraper = send(endpoint, SCRAPE)) {
            assertThat(readAll(scraper)).startsWith("HTTP/1.1 503").endsWith("closed or overloaded\n");
        }
    }

    @Test
    void slowScrapersGiveWayToAQuickOne() throws IOException {
        List<Socket> slow = new ArrayList<>();
        try (MetricsEndpoint endpoint = start(Runnable::run)) {
            for (int i = 0; i < MetricsEndpoint.MAX_SOCKETS; i++) {
                slow.add(send(endpoint, i == 0 ? "" : "GET /met"));
            }
            try (Socket quick = send(endpoint, SCRAPE)) {
                assertThat(readAll(quick)).contains("sidestep_clients 0\n");
            }
            assertThat(readAll(slow.get(0))).isEmpty();

            Socket newest = slow.get(slow.size() - 1);
            newest.getOutputStream().write("rics HTTP/1.0\n\n".getBytes(UTF_8));
            assertThat(readAll(newest)).contains("sidestep_clients 0\n");
        } finally {
            slow.forEach(MetricsEndpoint::closeQuietly);
        }
    }

    @ParameterizedTest
    @CsvSource({"GET / HTTP/1.1, 0, 404", "POST /metrics HTTP/1.1, 0, 404", "GET /metrics HTTP/1.1, 4096, 431"})
    void refusesOtherRequestsWithoutAskingTheServer(String line, int padding, int status) throws IOException {
        String request = line + "\r\nX: " + "x".repeat(padding) + "\r\n\r\n";
        try (MetricsEndpoint endpoint = start(rink.tasks::add);
                Socket scraper = send(endpoint, request)) {
            assertThat(readAll(scraper)).startsWith("HTTP/1.1 " + status);
            assertThat(rink.tasks).isEmpty();
        }
    }

    @Test
    void aBusyPortIsOneLineAndIsFreedByClosing() throws IOException {
        InetSocketAddress address;
        try (MetricsEndpoint endpoint = start(Runnable::run)) {
            address = endpoint.address();
            assertThatThrownBy(() -> MetricsEndpoint.start(rink.server, Runnable::run, address))
                    .hasMessageMatching("cannot serve metrics on 127.0.0.1:" + address.getPort() + ": .+");
        }
        MetricsEndpoint.start(rink.server, Runnable::run, address).close();
    }

    private MetricsEndpoint start(Executor pollingThread) throws IOException {
        return MetricsEndpoint.start(
                rink.server, pollingThread, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    private static Socket send(MetricsEndpoint endpoint, String request) throws IOException {
        Socket socket =
                new Socket(endpoint.address().getAddress(), endpoint.address().getPort());
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static String readAll(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
