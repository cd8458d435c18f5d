package dev.sidestep.web.server.internal.link;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** An action that is due at a time which is cheap to put off. Used on its loop's thread. */
final class Deadline {
    private final EventExecutor loop;
    private final Runnable action;
    private long dueNs;
    private Future<?> check;

    Deadline(EventExecutor loop, Duration delay, Runnable action) {
        this.loop = loop;
        this.action = action;
        dueNs = loop.ticker().nanoTime() + delay.toNanos();
        check = loop.schedule(this::check, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void postpone(Duration fromNow) {
        dueNs = loop.ticker().nanoTime() + fromNow.toNanos();
    }

    void cancel() {
        check.cancel(false);
    }

    private void check() {
        long leftNs = dueNs - loop.ticker().nanoTime();
        if (leftNs > 0) {
            check = loop.schedule(this::check, leftNs, TimeUnit.NANOSECONDS);
        } else {
            action.run();
        }
    }
}
