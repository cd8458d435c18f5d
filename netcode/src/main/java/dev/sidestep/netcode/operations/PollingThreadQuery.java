package dev.sidestep.netcode.operations;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one other thread read a value on the polling thread. However long that thread stalls, only one task is queued. */
final class PollingThreadQuery<T> {
    private final Supplier<T> reader;
    private final Executor pollingThread;
    private @Nullable CompletableFuture<T> result;

    PollingThreadQuery(Supplier<T> reader, Executor pollingThread) {
        this.reader = reader;
        this.pollingThread = pollingThread;
    }

    CompletableFuture<T> submit() {
        if (result == null || result.isDone()) {
            try {
                result = CompletableFuture.supplyAsync(reader, pollingThread);
            } catch (RejectedExecutionException e) {
                result = CompletableFuture.failedFuture(e);
            }
        }
        return result;
    }
}
