package dev.sidestep.netcode.transport;

/** A transport could not be opened. The message is one line, fit to show to a user. */
public final class TransportException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Describes a failure in one line that names its cause. */
    public TransportException(String message, Throwable cause) {
        super(message, cause);
    }
}
