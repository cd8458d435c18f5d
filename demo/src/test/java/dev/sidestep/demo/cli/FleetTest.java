package dev.sidestep.demo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FleetTest {
    private static final String ONE_PLAYER = "PATCH /v1beta1/counters/players {\"count\":\"1\"}";
    /** Only input that came in time waits. */
    private static final Pattern PLAYING =
            Pattern.compile("connection_input_wait_seconds_total\\{client=\"42\"} [0.]*[1-9]");

    private final List<String> sidecarCalls = new CopyOnWriteArrayList<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
    void aServerGoesFromReadyThroughAJoinToShutdownAndLogsNoSecret(@TempDir Path folder) throws Exception {
        Path key = folder.resolve("server.key");
        run(() -> false, "token", "--key-file=" + key, "--create-key", "--client-id=42");
        String token = out.toString().strip();
        HttpServer sidecar = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        sidecar.createContext("/", this::record);
        sidecar.start();
        Process server = startServer(key, sidecar.getAddress().getPort());
        try (BufferedReader log = server.errorReader(UTF_8)) {
            URI metrics = URI.create(awaitLine(log, "metrics on "));
            String address = awaitLine(log, "listening on ");
            assertThat(metrics.getHost()).isEqualTo("127.0.0.1");

            BooleanSupplier seenByBoth = () -> sidecarCalls.contains(ONE_PLAYER)
                    && PLAYING.matcher(scrape(metrics)).find();
            assertThat(run(seenByBoth, "bots", "--connect=" + address, "--count=1", "--token=" + token))
                    .as("bots: %s", err)
                    .isZero();
            server.toHandle().destroy();

            assertThat(String.join("\n", log.lines().toList()))
                    .containsOnlyOnce("client 42 connected")
                    .doesNotContain(token, Files.readString(key).strip());
            assertThat(server.waitFor()).isZero();
            assertThat(sidecarCalls)
                    .contains(ONE_PLAYER, "POST /ready {}", "POST /health {}")
                    .endsWith("POST /shutdown {}");
        } finally {
            server.destroyForcibly();
            sidecar.stop(0);
        }
    }

    @Test
    void aBusyMetricsPortIsOneLine() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(run(() -> true, "server", "--port=0", "--metrics-port=" + busy.getLocalPort()))
                    .isEqualTo(1);
            assertThat(err.toString())
                    .startsWith("sidestep: cannot serve metrics on 127.0.0.1:" + busy.getLocalPort() + ": ")
                    .hasLineCount(1);
        }
    }

    @Test
    void metricsTakeTheFirstAddressOfANameThatIsThisMachines(@TempDir Path folder) throws Exception {
        // The first is reserved for documentation, so no machine can bind it.
        Path hosts = Files.writeString(folder.resolve("hosts"), "192.0.2.1 arena\n127.0.0.1 arena\n");
        String line = "server --port 0 --seconds 0.05 --metrics-port 0 --metrics-bind arena";
        try (Launched server = new Launched(List.of("-Djdk.net.hosts.file=" + hosts), folder, line)) {
            assertThat(server.await().err()).startsWith("metrics on http://127.0.0.1:");
        }
    }

    @Test
    void aMetricsAddressNeedsAPort() {
        assertThat(run(() -> true, "server", "--port=0", "--metrics-bind=127.0.0.1"))
                .isEqualTo(2);
        assertThat(err.toString().lines()).containsExactly("sidestep: --metrics-bind needs --metrics-port");
    }

    private int run(BooleanSupplier stop, String... args) {
        return Sidestep.execute(new PrintWriter(out, true), new PrintWriter(err, true), () -> stop, args);
    }

    private void record(HttpExchange call) throws IOException {
        String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
        sidecarCalls.add(call.getRequestMethod() + " " + call.getRequestURI() + " " + body);
        call.sendResponseHeaders(200, -1);
        call.close();
    }

    private static Process startServer(Path key, int sidecarPort) throws IOException {
        ProcessBuilder server = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dorg.slf4j.simpleLogger.log.dev.sidestep=trace",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "server",
                "--port=0",
                "--metrics-port=0",
                "--seconds=150",
                "--key-file=" + key);
        server.environment().put("AGONES_SDK_HTTP_PORT", Integer.toString(sidecarPort));
        return server.start();
    }

    private static String awaitLine(BufferedReader log, String prefix) throws IOException {
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
        }
        throw new AssertionError("the server ended without saying: " + prefix);
    }

    private static String scrape(URI metrics) {
        try (InputStream page = metrics.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new AssertionError("cannot scrape " + metrics, e);
        }
    }
}
