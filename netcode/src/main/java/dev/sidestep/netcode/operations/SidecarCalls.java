package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls the sidecar over HTTP, each time on a new socket and within one deadline. Java 17's own clients do not fit: one
 * cannot PATCH, and the other has threads that cannot be stopped and no deadline for a body.
 */
final class SidecarCalls {
    private static final Logger LOG = LoggerFactory.getLogger(AgonesSidecar.class);
    private static final int MAX_RESPONSE_BYTES = 1 << 20;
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
    record Outcome(Effect effect, String text) {
        boolean isDone() {
            return effect == Effect.DONE;
        }
    }

    private final InetSocketAddress sidecar;
    private final int deadlineMillis;
    private final Set<String> failingPaths = new HashSet<>();

    @SuppressWarnings("AddressSelection") // A literal is one address, and nothing is looked up.
    SidecarCalls(int port, int deadlineMillis) {
        this.deadlineMillis = deadlineMillis;
        sidecar = new InetSocketAddress("127.0.0.1", port);
    }

    Outcome post(String path) {
        return call("POST", path, "{}");
    }

    /** A path is logged when it starts to fail and when it recovers, and not in between. */
    Outcome call(String method, String path, String json) {
        // Version 1.0 rules out a chunked answer.
        Outcome outcome = exchange(method + " " + path + " HTTP/1.0\r\nHost: localhost:" + sidecar.getPort()
                + "\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n" + json);
        if (outcome.isDone() && failingPaths.remove(path)) {
            LOG.info("The Agones sidecar takes {} {} now", method, path);
        } else if (!outcome.isDone() && failingPaths.add(path)) {
            LOG.warn(
                    "{} {} to the Agones sidecar on port {} failed: {}",
                    method,
                    path,
                    sidecar.getPort(),
                    outcome.text());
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
            Matcher status = STATUS_LINE.matcher(response);
            if (!status.lookingAt()) {
                throw new IOException("no HTTP answer came");
            }
            return status.group(1).equals("200")
                    ? new Outcome(Effect.DONE, response)
                    : new Outcome(Effect.NONE, "status " + status.group(1));
        } catch (IOException e) {
            return new Outcome(ifCutOff, String.valueOf(e.getMessage()));
        }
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
