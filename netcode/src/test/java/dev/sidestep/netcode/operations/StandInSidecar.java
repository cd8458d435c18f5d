package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of the Agones sidecar's published HTTP API that a game server needs, with a counter named players. */
final class StandInSidecar implements AutoCloseable {
    enum Fault {
        /** Answers 500 and does nothing. */
        FAIL,
        /** Does what it is asked, and hangs up. */
        HANG_UP,
        /** Does what it is asked, and never answers. */
        HANG,
        /** Does what it is asked, and never finishes the body of its answer. */
        HANG_IN_BODY
    }

    private static final Pattern COUNT = Pattern.compile("\\{\"count\":\"(\\d+)\"}");

    final Map<String, Fault> faults = new ConcurrentHashMap<>();
    volatile String state = "Scheduled";
    volatile int players = -1;
    volatile int capacity = 64;
    volatile String refusal = "{\"code\":2, \"message\":\"out of range\"}";

    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private final HttpServer http;

    StandInSidecar(int port) throws IOException {
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        http.createContext("/", this::handle);
        http.start();
    }

    int port() {
        return http.getAddress().getPort();
    }

    /** The methods and paths since this was last called. */
    List<String> takeCalls() {
        List<String> taken = new ArrayList<>();
        calls.drainTo(taken);
        return taken;
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String call = exchange.getRequestMethod() + " " + path;
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        boolean isJson = "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
        Fault fault = faults.get(path);
        int status = fault == Fault.FAIL ? 500 : carryOut(call, isJson ? body : "");
        calls.add(status == 400 ? "malformed " + call : call);
        if (fault == Fault.HANG_UP) {
            throw new IOException("hung up");
        }
        if (fault == Fault.HANG) {
            return;
        }
        String gameServer = "{\"object_meta\":{\"labels\":{\"state\":\"Ready\"}}, \"status\":{\"state\":\"" + state
                + "\", \"ports\":[{\"name\":\"game\", \"port\":7001}]}}";
        String counter = "{\"name\":\"players\", \"count\":\"" + players + "\", \"capacity\":\"" + capacity + "\"}";
        String json = path.equals("/gameserver") ? gameServer : path.endsWith("/players") ? counter : "{}";
        byte[] answer = (status == 500 ? refusal : json).getBytes(UTF_8);
        exchange.sendResponseHeaders(status, answer.length);
        if (fault != Fault.HANG_IN_BODY) {
            exchange.getResponseBody().write(answer);
            exchange.close();
        }
    }

    private int carryOut(String call, String json) {
        if (call.startsWith("POST") && !json.equals("{}")) {
            return 400;
        }
        switch (call) {
            case "POST /ready" -> state = "Ready";
            case "POST /shutdown" -> state = "Shutdown";
            case "POST /health", "GET /gameserver", "GET /v1beta1/counters/players" -> {}
            case "PATCH /v1beta1/counters/players" -> {
                Matcher count = COUNT.matcher(json);
                if (!count.matches()) {
                    return 400;
                }
                if (Integer.parseInt(count.group(1)) > capacity) {
                    return 500;
                }
                players = Integer.parseInt(count.group(1));
            }
            default -> {
                return 404;
            }
        }
        return 200;
    }
}
