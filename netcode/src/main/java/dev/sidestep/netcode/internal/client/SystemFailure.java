package dev.sidestep.netcode.internal.client;

/** A game's system threw on the client. The server decides what state systems meet, so it must not crash the caller. */
public final class SystemFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    SystemFailure(long tick, RuntimeException cause) {
        super("a system failed at tick " + tick + ": " + cause + origin(cause), cause);
    }

    private static String origin(RuntimeException cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        return trace.length == 0 ? "" : ", in " + trace[0];
    }
}
