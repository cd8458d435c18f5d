package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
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

    private final InetSocketAddress sidecar;
    private final int deadlineMillis;
    private final Set<String> failingPaths = new HashSet<>();

    @SuppressWarnings("AddressSelection") // A literal is one address, and nothing is looked up.
    SidecarCalls(int port, int deadlineMillis) {
        this.deadlineMillis = deadlineMillis;
        sidecar = new InetSocketAddress("127.0.0.1", port);
    }

    boolean post(String path) {
        return call("POST", path, "{}") != null;
    }

    /** The response, or null if the call failed. A path is logged when it starts to fail and when it recovers. */
    @Nullable
    String call(String method, String path, String json) {
        try {
            // Version 1.0 rules out a chunked answer.
            String response = exchange(method + " " + path + " HTTP/1.0\r\nHost: localhost:" + sidecar.getPort()
                    + "\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n" + json);
            Matcher status = STATUS_LINE.matcher(response);
            if (!status.lookingAt()) {
                throw new IOException("the answer is not HTTP");
            }
            if (!status.group(1).equals("200")) {
                throw new IOException("status " + status.group(1));
            }
            if (failingPaths.remove(path)) {
                LOG.info("The Agones sidecar takes {} {} now", method, path);
            }
            return response;
        } catch (IOException e) {
            if (failingPaths.add(path)) {
                LOG.warn(
                        "{} {} to the Agones sidecar on port {} failed: {}",
                        method,
                        path,
                        sidecar.getPort(),
                        e.getMessage());
            }
            return null;
        }
    }

    private String exchange(String request) throws IOException {
        long startNs = System.nanoTime();
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(sidecar, deadlineMillis);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            ByteArrayOutputStream response = new ByteArrayOutputStream();
            byte[] chunk = new byte[4096];
            while (response.size() <= MAX_RESPONSE_BYTES) {
                long leftMillis = deadlineMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs);
                if (leftMillis <= 0) {
                    throw new SocketTimeoutException("the answer took too long");
                }
                socket.setSoTimeout((int) leftMillis);
                int length = socket.getInputStream().read(chunk);
                if (length < 0) {
                    return response.toString(ISO_8859_1);
                }
                response.write(chunk, 0, length);
            }
            throw new IOException("the answer is above " + MAX_RESPONSE_BYTES + " bytes");
        }
    }
}
