package dev.sidestep.ecs.internal.guard;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notices calls from a thread other than the one that has claimed something. A server or a client shares one guard with
 * its simulations. It is not a lock: while nobody has a claim, every thread passes.
 */
public final class ThreadGuard {
    private volatile @Nullable Thread owner;

    /** Published by the write to {@link #owner}. */
    private String reason = "";

    private List<Thread> helpers = List.of();

    /**
     * Admits only this thread from now on.
     *
     * @param reason ends the message, as in "a ServerHost runs this server: use host.execute"
     */
    public synchronized void claim(Thread thread, String reason) {
        this.reason = reason;
        owner = thread;
    }

    /**
     * Claims for the calling thread, for the length of one call such as a poll. Returns false if that thread has a claim
     * already, and otherwise true: the caller must then {@link #release}.
     *
     * @throws IllegalStateException if another thread has a claim
     */
    public synchronized boolean enter(String call, String reason) {
        check(call);
        if (owner != null) {
            return false;
        }
        claim(Thread.currentThread(), reason);
        return true;
    }

    /** Lets these threads pass too. They work only while the owner waits for them, as a server's workers do. */
    public void admitHelpers(List<Thread> threads) {
        helpers = List.copyOf(threads);
    }

    public void release() {
        owner = null;
    }

    /** Whether the calling thread passes. */
    public boolean admitsCaller() {
        Thread thread = owner;
        return thread == null || thread == Thread.currentThread() || helpers.contains(Thread.currentThread());
    }

    /** Throws on the wrong thread. {@code call} is what the game called, such as "Simulation.spawn". */
    public void check(String call) {
        if (!admitsCaller()) {
            throw new IllegalStateException(
                    call + " was called on thread \"" + Thread.currentThread().getName() + "\", but " + reason);
        }
    }
}
