package dev.sidestep.demo.cli;

/** An option has a value that it does not take, or does not go with another. The exit status is 2. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
