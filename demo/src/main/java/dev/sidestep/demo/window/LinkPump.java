package dev.sidestep.demo.window;

import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a simulated link moving while a frame is drawn, as a real network would. Otherwise each of its delays would be
 * rounded up to whole frames.
 */
final class LinkPump implements AutoCloseable {
    private static final long PERIOD_NS = 1_000_000;

    private final LinkConditioner link;
    private final Thread thread = new Thread(this::run, "sidestep-link");
    private volatile boolean isClosed;

    private LinkPump(LinkConditioner link) {
        this.link = link;
    }

    static LinkPump start(LinkConditioner link) {
        LinkPump pump = new LinkPump(link);
        pump.thread.setDaemon(true);
        pump.thread.start();
        return pump;
    }

    /** Whatever may touch the link, through its client too, goes through here. */
    synchronized void holding(Runnable action) {
        action.run();
    }

    void set(LinkConditions conditions) {
        holding(() -> link.set(conditions));
    }

    /** The link belongs to the caller again. */
    @Override
    public synchronized void close() {
        isClosed = true;
    }

    private void run() {
        while (!isClosed) {
            holding(() -> {
                if (!isClosed && link.isOpen()) {
                    link.flush(System.nanoTime());
                }
            });
            LockSupport.parkNanos(PERIOD_NS);
        }
    }
}
