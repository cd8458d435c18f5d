package dev.sidestep.ecs.internal.guard;

import org.jspecify.annotations.Nullable;

/**
 * Refuses calls of a simulation's public methods from the wrong thread or in the wrong state. The netcode drives the
 * engine directly, so it is not checked.
 */
public final class AccessGuard {
    private ThreadGuard guard = new ThreadGuard();
    private @Nullable String whyNoStep;
    private @Nullable String whyNoWrite;

    public AccessGuard() {}

    public ThreadGuard guard() {
        return guard;
    }

    /** Shares the thread guard of the server or client that the simulation belongs to. */
    public void share(ThreadGuard shared) {
        guard = shared;
    }

    /** Refuses step and restore from now on, for a reason such as "its cell steps it". */
    public void refuseSteps(String reason) {
        whyNoStep = reason;
    }

    /** Refuses every change from now on, for a reason such as "its cell is closed". */
    public void refuseWrites(String reason) {
        whyNoWrite = reason;
    }

    @Nullable
    public String whyNoWrite() {
        return whyNoWrite;
    }

    public void checkRead(String call) {
        guard.check(call);
    }

    public void checkWrite(String call) {
        checkRead(call);
        if (whyNoWrite != null) {
            throw refusal(call, whyNoWrite);
        }
    }

    public void checkStep(String call) {
        checkWrite(call);
        if (whyNoStep != null) {
            throw refusal(call, whyNoStep);
        }
    }

    private static IllegalStateException refusal(String call, String reason) {
        return new IllegalStateException(call + " cannot be called on this simulation: " + reason);
    }
}
