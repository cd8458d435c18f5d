package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.SystemFailure;

/** A tick threw on the client. The server decides what state systems meet, so that must not crash the caller. */
public final class StepFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    StepFailure(long tick, RuntimeException cause) {
        super(cause instanceof SystemFailure ? cause.getMessage() : "tick " + tick + " failed: " + cause, cause);
    }
}
