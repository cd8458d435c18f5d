package dev.sidestep.web.client.internal.patch;

/** What is caught in place of an exception that TeaVM lacks. */
public final class NeverThrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    private NeverThrown() {}
}
