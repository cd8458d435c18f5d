package dev.sidestep.netcode.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.regex.Pattern;

/** One HTTP exchange with a scraper. Nothing here blocks, and a socket that fails is simply closed. */
final class Scrape {
    private static final int MAX_REQUEST_BYTES = 4096;
    private static final int MAX_WRITE_BYTES = 64 << 10;
    private static final String BLANK_LINE = "\r\n\r\n";
    private static final Pattern END_OF_HEADERS = Pattern.compile("\n\r?\n");
    private static final Pattern METRICS_REQUEST = Pattern.compile("(GET|HEAD) /metrics(\\?\\S*)? HTTP/1\\.[01]\r?\n");

    enum State {
        READING,
        /** The request is valid, and waits for the endpoint to supply the page. */
        WAITING,
        WRITING,
        /** Closing with unread bytes would reset the socket and lose the answer, so the scraper closes first. */
        LINGERING,
        CLOSED
    }

    final long openedNs;
    State state = State.READING;

    private final SelectionKey key;
    private final SocketChannel socket;
    private final ByteBuffer request = ByteBuffer.allocate(MAX_REQUEST_BYTES);
    private ByteBuffer response = ByteBuffer.allocate(0);
    private boolean isHead;

    Scrape(SelectionKey key, long openedNs) {
        this.key = key;
        this.openedNs = openedNs;
        socket = (SocketChannel) key.channel();
        key.attach(this);
    }

    static byte[] response(String status, String text) {
        String head = "HTTP/1.1 " + status + "\r\nContent-Type: " + Metrics.CONTENT_TYPE + "\r\nContent-Length: "
                + text.getBytes(UTF_8).length + "\r\nConnection: close" + BLANK_LINE;
        return (head + text).getBytes(UTF_8);
    }

    /** Does what the socket is ready for. */
    void proceed() {
        try {
            if (state == State.READING) {
                read();
            } else if (state == State.WRITING) {
                write();
            } else if (state == State.LINGERING && socket.read(request.clear()) != 0) {
                close();
            }
        } catch (IOException e) {
            close();
        }
    }

    /** The bytes are not copied, so that many scrapes can share one page. */
    void answer(byte[] bytes) {
        response = ByteBuffer.wrap(bytes, 0, isHead ? headerBytes(bytes) : bytes.length)
                .slice();
        enter(State.WRITING, SelectionKey.OP_WRITE);
    }

    void close() {
        state = State.CLOSED;
        MetricsEndpoint.closeQuietly(socket);
    }

    private void read() throws IOException {
        boolean hasEnded = socket.read(request) < 0;
        String text = new String(request.array(), 0, request.position(), ISO_8859_1);
        isHead = text.startsWith("HEAD ");
        if (END_OF_HEADERS.matcher(text).find()) {
            if (METRICS_REQUEST.matcher(text).lookingAt()) {
                enter(State.WAITING, 0);
            } else {
                answer(response("404 Not Found", "only GET and HEAD of /metrics are served here\n"));
            }
        } else if (!request.hasRemaining()) {
            answer(response("431 Request Header Fields Too Large", "the limit is " + MAX_REQUEST_BYTES + " bytes\n"));
        } else if (hasEnded) {
            close();
        }
    }

    private void write() throws IOException {
        // The JDK copies all that it is offered to native memory first, however little the socket takes.
        socket.write(response.limit(Math.min(response.capacity(), response.position() + MAX_WRITE_BYTES)));
        if (response.position() == response.capacity()) {
            socket.shutdownOutput();
            enter(State.LINGERING, SelectionKey.OP_READ);
        }
    }

    private static int headerBytes(byte[] response) {
        return new String(response, ISO_8859_1).indexOf(BLANK_LINE) + BLANK_LINE.length();
    }

    private void enter(State next, int interest) {
        state = next;
        key.interestOps(interest);
    }
}
