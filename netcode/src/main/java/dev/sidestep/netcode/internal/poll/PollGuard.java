package dev.sidestep.netcode.internal.poll;

import dev.sidestep.ecs.internal.guard.ThreadGuard;

/** The rules for polling a server or a client: by one thread at a time, never from a callback, and forward in time. */
public final class PollGuard {
    private final ThreadGuard guard;
    private final String call;
    private final String whyNotNow;
    private boolean hasBegun;
    private boolean isRunning;
    private boolean holdsGuard;
    private long latestNs;

    /** @param whyNotNow what another thread is told if it calls during a poll */
    public PollGuard(ThreadGuard guard, String call, String whyNotNow) {
        this.guard = guard;
        this.call = call;
        this.whyNotNow = whyNotNow;
    }

    public void checkOutside() {
        guard.check(call);
        if (isRunning) {
            throw new IllegalStateException("poll was called from within poll");
        }
    }

    public void begin(long nowNs) {
        if (hasBegun && nowNs - latestNs < 0) {
            throw new IllegalArgumentException(
                    call + " was given a time " + (latestNs - nowNs) + " ns before the last: use one monotonic clock");
        }
        holdsGuard = guard.enter(call, whyNotNow);
        hasBegun = true;
        isRunning = true;
        latestNs = nowNs;
    }

    public void end() {
        isRunning = false;
        if (holdsGuard) {
            guard.release();
        }
    }

    public boolean isRunning() {
        return isRunning;
    }

    public boolean hasBegun() {
        return hasBegun;
    }
}
