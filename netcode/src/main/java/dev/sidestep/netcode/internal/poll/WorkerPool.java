package dev.sidestep.netcode.internal.poll;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/**
 * The polling thread and any helpers that it was given, sharing out the items of one job at a time. Each <em>worker</em>
 * takes the next item when it is free, so a helper that the system holds up delays one item and not its half of them.
 */
public final class WorkerPool implements AutoCloseable {
    /** Work on numbered items that do not affect each other. */
    public interface Job {
        /** Called on any thread. The polling thread is worker 0. */
        void work(int item, int worker);

        /** Called on the polling thread, in order, as each item's work is done. It must not start another job. */
        default void finish(int item) {}
    }

    private final List<Thread> helpers = new ArrayList<>();

    /** The number of items in the high half, and of those claimed in the low. */
    private final AtomicLong claims = new AtomicLong();

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean closed;

    // Published to the helpers by setting the claims.
    private Job job = (item, worker) -> {};
    private AtomicLongArray doneInRound = new AtomicLongArray(0);
    private long round;

    public WorkerPool(int size) {
        for (int worker = 1; worker < size; worker++) {
            int number = worker;
            Thread helper = new Thread(() -> help(number), "sidestep-helper-" + worker);
            helper.setDaemon(true);
            helpers.add(helper);
        }
        helpers.forEach(Thread::start);
    }

    public List<Thread> helpers() {
        return List.copyOf(helpers);
    }

    public int size() {
        return helpers.size() + 1;
    }

    /**
     * Returns when all the work is done. What the job throws on any thread is then thrown here.
     *
     * @param isWorthSharing false for a job that the polling thread would finish before a helper has woken
     */
    public void run(int items, Job newJob, boolean isWorthSharing) {
        if (helpers.isEmpty() || items < 2 || !isWorthSharing) {
            for (int item = 0; item < items; item++) {
                newJob.work(item, 0);
                newJob.finish(item);
            }
            return;
        }
        if (doneInRound.length() < items) {
            doneInRound = new AtomicLongArray(2 * items);
        }
        job = newJob;
        round++;
        claims.set((long) items << Integer.SIZE);
        for (int i = 0; i < helpers.size(); i++) {
            LockSupport.unpark(helpers.get(i));
        }
        for (int finished = 0; finished < items; ) {
            if (doneInRound.get(finished) == round) {
                finish(finished++);
            } else if (!workOnNext(0)) {
                Thread.onSpinWait();
            }
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown != null) {
            LangUtil.rethrowUnchecked(thrown);
        }
    }

    private void finish(int item) {
        try {
            if (failure.get() == null) {
                job.finish(item);
            }
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
        }
    }

    private boolean workOnNext(int worker) {
        long claim = claims.get();
        if ((int) claim >= claim >>> Integer.SIZE) {
            return false;
        }
        if (claims.compareAndSet(claim, claim + 1)) {
            try {
                job.work((int) claim, worker);
            } catch (Throwable thrown) {
                failure.compareAndSet(null, thrown);
            }
            doneInRound.setRelease((int) claim, round);
        }
        return true;
    }

    private void help(int worker) {
        while (!closed) {
            if (!workOnNext(worker)) {
                LockSupport.park(this);
            }
        }
    }

    /** Ends the helpers, and waits for that. */
    @Override
    public void close() {
        closed = true;
        helpers.forEach(LockSupport::unpark);
        try {
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
