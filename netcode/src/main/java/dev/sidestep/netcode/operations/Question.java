package dev.sidestep.netcode.operations;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that one other thread keeps asking the polling thread. However long that stalls, only one task waits. */
final class Question<T> {
    private final Supplier<T> reading;
    private final Executor pollingThread;
    private @Nullable CompletableFuture<T> answer;

    Question(Supplier<T> reading, Executor pollingThread) {
        this.reading = reading;
        this.pollingThread = pollingThread;
    }

    CompletableFuture<T> ask() {
        if (answer == null || answer.isDone()) {
            try {
                answer = CompletableFuture.supplyAsync(reading, pollingThread);
            } catch (RejectedExecutionException e) {
                answer = CompletableFuture.failedFuture(e);
            }
        }
        return answer;
    }
}
