package dev.sidestep.netcode.operations;

import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.operations.Scrape.State;
import java.io.Closeable;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a server's {@link Metrics} at {@code GET /metrics}, and answers {@code HEAD}, on one daemon thread of its own.
 * The polling thread only copies the counters, at most ten times a second and never without a scrape. There is no TLS
 * and no authentication.
 *
 * <p>At most 32 sockets are open, each for at most 10 seconds. One more takes the place of the oldest, so slow scrapers
 * cannot keep a quick one out. A request is at most 4 KiB. If the polling thread is silent for 2 seconds, the answer is
 * 503.
 */
public final class MetricsEndpoint implements AutoCloseable {
    static final int MAX_SOCKETS = 32;

    private static final Logger LOG = LoggerFactory.getLogger(MetricsEndpoint.class);
    private static final long SOCKET_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(2);
    private static final long PAGE_MAX_AGE_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SWEEP_MILLIS = 250;

    private final PollingThreadQuery<Metrics> query;
    private final ServerSocketChannel listener;
    private final InetSocketAddress address;
    private final Selector selector;
    private final Thread thread = new Thread(this::serve, "sidestep-metrics");
    private final List<Scrape> scrapes = new ArrayList<>();
    private @Nullable CompletableFuture<Metrics> pendingMetrics;
    private byte @Nullable [] page;
    private long pageWrittenNs;
    private volatile boolean closed;

    private MetricsEndpoint(PollingThreadQuery<Metrics> query, ServerSocketChannel listener) throws IOException {
        this.query = query;
        this.listener = listener;
        address = (InetSocketAddress) listener.getLocalAddress();
        selector = Selector.open();
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    /**
     * Listens, and starts the thread.
     *
     * @param pollingThread runs tasks on the thread that polls the server, as a {@code ServerHost} does; it is given one
     *     at a time
     * @param address where to listen; port 0 picks a free one
     * @throws IOException with one line that names the address and the cause
     */
    public static MetricsEndpoint start(Server server, Executor pollingThread, InetSocketAddress address)
            throws IOException {
        String failure = "cannot serve metrics on " + address.getHostString() + ":" + address.getPort() + ": ";
        if (address.isUnresolved()) {
            throw new IOException(failure + "unknown host");
        }
        ServerSocketChannel listener = address.getAddress() instanceof Inet4Address
                ? ServerSocketChannel.open(StandardProtocolFamily.INET)
                : ServerSocketChannel.open();
        try {
            MetricsEndpoint endpoint = new MetricsEndpoint(
                    new PollingThreadQuery<>(() -> Metrics.of(server), pollingThread), listener.bind(address));
            endpoint.thread.setDaemon(true);
            endpoint.thread.start();
            return endpoint;
        } catch (IOException | UnsupportedAddressTypeException e) {
            listener.close();
            throw new IOException(failure + Objects.requireNonNullElse(e.getMessage(), "there is no IPv6 here"), e);
        }
    }

    /** Where it listens, with the port that was picked. */
    public InetSocketAddress address() {
        return address;
    }

    /** Closes the sockets and waits for the thread to end. Any thread may call it. The server stays open. */
    @Override
    public void close() {
        closed = true;
        selector.wakeup();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve() {
        try (listener;
                selector) {
            while (!closed) {
                selector.select(this::handleReady, SWEEP_MILLIS);
                sweep(System.nanoTime());
            }
        } catch (IOException | RuntimeException e) {
            LOG.error("The metrics endpoint failed, and is closed", e);
        } finally {
            scrapes.forEach(Scrape::close);
        }
    }

    private void handleReady(SelectionKey key) {
        if (key.attachment() instanceof Scrape scrape) {
            scrape.proceed();
        } else {
            accept();
        }
    }

    /** One socket a round, so that those already open get their turn before a flood can push them out. */
    private void accept() {
        SocketChannel socket = null;
        try {
            socket = listener.accept();
            if (socket != null) {
                SelectionKey key = socket.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                scrapes.add(new Scrape(key, System.nanoTime()));
            }
        } catch (IOException e) {
            // Most likely the process has run out of files, and trying again at once would spin.
            LOG.debug("Cannot accept a scraper: {}", e.getMessage());
            closeQuietly(socket);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(SWEEP_MILLIS));
        }
    }

    private void sweep(long nowNs) {
        if (pendingMetrics != null && pendingMetrics.isDone()) {
            page = pendingMetrics.isCompletedExceptionally()
                    ? Scrape.response("503 Service Unavailable", "the server is closed or overloaded\n")
                    : Scrape.response("200 OK", pendingMetrics.join().toPrometheusText());
            pageWrittenNs = nowNs;
            pendingMetrics = null;
        }
        for (Scrape scrape : scrapes) {
            if (nowNs - scrape.openedNs > SOCKET_TIMEOUT_NS) {
                scrape.close();
            } else if (scrape.state == State.WAITING) {
                byte[] fresh = freshPage(nowNs);
                if (fresh != null) {
                    scrape.answer(fresh);
                } else if (nowNs - scrape.openedNs > POLL_TIMEOUT_NS) {
                    scrape.answer(Scrape.response("503 Service Unavailable", "the server is not being polled\n"));
                }
            }
        }
        scrapes.removeIf(scrape -> scrape.state == State.CLOSED);
        if (scrapes.size() > MAX_SOCKETS) {
            scrapes.remove(0).close();
        }
    }

    /** The latest page, or null while the polling thread has yet to answer. */
    private byte @Nullable [] freshPage(long nowNs) {
        if (page != null && nowNs - pageWrittenNs < PAGE_MAX_AGE_NS) {
            return page;
        }
        if (pendingMetrics == null) {
            pendingMetrics = query.submit();
            var unused = pendingMetrics.whenComplete((metrics, failure) -> selector.wakeup());
        }
        return null;
    }

    static void closeQuietly(@Nullable Closeable socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            LOG.debug("Cannot close a scraper's socket: {}", e.getMessage());
        }
    }
}
