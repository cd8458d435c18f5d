package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;

/**
 * Calls the sidecar over HTTP, each time on a new socket and within one deadline. Java 17's own clients do not fit: one
 * cannot PATCH, and the other has threads that cannot be stopped and no deadline for a body.
 */
final class SidecarClient {
    private static final int MAX_RESPONSE_BYTES = 1 << 20;
    private static final int MAX_REASON_CHARS = 400;
    private static final int NO_STATUS = 0;
    private static final int OK = 200;
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.[01] (\\d{3})");
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?i)\ncontent-length: *(\\d{1,9})\r");
    private static final String END_OF_HEADERS = "\r\n\r\n";

    enum Effect {
        DONE,
        /** The sidecar was not there, or refused. */
        NONE,
        /** The request went out, and its answer was lost. */
        UNKNOWN
    }

    /** The text is the response to a call that is done, and else why it failed. */
    record Outcome(Effect effect, int status, String text) {
        boolean isDone() {
            return effect == Effect.DONE;
        }

        boolean isRefused() {
            return status != OK && status != NO_STATUS;
        }
    }

    private final InetSocketAddress sidecar;
    private final int deadlineMillis;
    private final Logger log;
    private final Map<String, Integer> statusOfFailingCalls = new HashMap<>();

    @SuppressWarnings("AddressSelection") // A literal is one address, and nothing is looked up.
    SidecarClient(int port, int deadlineMillis, Logger log) {
        this.log = log;
        this.deadlineMillis = deadlineMillis;
        sidecar = new InetSocketAddress("127.0.0.1", port);
    }

    Outcome post(String path) {
        return call("POST", path, "{}");
    }

    /** A call is logged when it starts to fail, when it fails with another status and when it recovers. */
    Outcome call(String method, String path, String json) {
        // Version 1.0 rules out a chunked answer.
        Outcome outcome = exchange(method + " " + path + " HTTP/1.0\r\nHost: localhost:" + sidecar.getPort()
                + "\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n" + json);
        String call = method + " " + path;
        if (outcome.isDone()) {
            if (statusOfFailingCalls.remove(call) != null) {
                log.info("The Agones sidecar takes {} now", call);
            }
        } else if (!Integer.valueOf(outcome.status()).equals(statusOfFailingCalls.put(call, outcome.status()))) {
            log.warn("{} to the Agones sidecar on port {} failed: {}", call, sidecar.getPort(), outcome.text());
        }
        return outcome;
    }

    private Outcome exchange(String request) {
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(deadlineMillis);
        Effect ifCutOff = Effect.NONE;
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(sidecar, deadlineMillis);
            ifCutOff = Effect.UNKNOWN;
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            String response = read(socket, endNs);
            Matcher statusLine = STATUS_LINE.matcher(response);
            if (!statusLine.lookingAt()) {
                throw new IOException("no HTTP answer came");
            }
            int status = Integer.parseInt(statusLine.group(1));
            return status == OK
                    ? new Outcome(Effect.DONE, status, response)
                    : new Outcome(Effect.NONE, status, ("status " + status + " " + reasonIn(response)).strip());
        } catch (IOException e) {
            return new Outcome(ifCutOff, NO_STATUS, String.valueOf(e.getMessage()));
        }
    }

    /** The body of a refusal, in which Agones says why, as one short line for the log. */
    private static String reasonIn(String response) {
        int headersEnd = response.indexOf(END_OF_HEADERS);
        byte[] body = response.substring(headersEnd < 0 ? response.length() : headersEnd)
                .getBytes(ISO_8859_1);
        String line =
                new String(body, UTF_8).replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
        return line.substring(0, Math.min(line.length(), MAX_REASON_CHARS));
    }

    private static String read(Socket socket, long endNs) throws IOException {
        StringBuilder response = new StringBuilder();
        byte[] chunk = new byte[4096];
        for (int length = 0; length >= 0 && !isWhole(response); ) {
            long leftMillis = TimeUnit.NANOSECONDS.toMillis(endNs - System.nanoTime());
            if (leftMillis <= 0 || response.length() > MAX_RESPONSE_BYTES) {
                throw new IOException("the answer is too slow or too long");
            }
            socket.setSoTimeout((int) leftMillis);
            length = socket.getInputStream().read(chunk);
            response.append(new String(chunk, 0, Math.max(0, length), ISO_8859_1));
        }
        return response.toString();
    }

    private static boolean isWhole(StringBuilder response) {
        int bodyStart = response.indexOf(END_OF_HEADERS) + END_OF_HEADERS.length();
        Matcher length = CONTENT_LENGTH.matcher(response).region(0, Math.min(bodyStart, response.length()));
        return length.find() && response.length() - bodyStart >= Integer.parseInt(length.group(1));
    }
}
