package dev.sidestep.demo.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.ExitCode;

/** Turns SIGTERM and Ctrl-C into a request, so that a command can finish and exit with its own status. */
final class StopSignal {
    /** A command that has not finished by then is cut off, as a failure. */
    private static final long GRACE_SECONDS = 20;

    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    private final Thread hook = new Thread(this::awaitCommand, "sidestep-stop");
    private volatile boolean requested;

    /** Starts to catch the signals, which until now end the process at once. Call it once. */
    BooleanSupplier listen() {
        Runtime.getRuntime().addShutdownHook(hook);
        return () -> requested;
    }

    void exit(int code) {
        status.complete(code);
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            return;
        }
        System.exit(code);
    }

    private void awaitCommand() {
        requested = true;
        // Once a signal has begun the shutdown, only halting can choose the status.
        Runtime.getRuntime()
                .halt(status.completeOnTimeout(ExitCode.SOFTWARE, GRACE_SECONDS, TimeUnit.SECONDS)
                        .join());
    }
}
