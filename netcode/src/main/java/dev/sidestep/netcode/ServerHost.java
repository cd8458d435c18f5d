package dev.sidestep.netcode;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls a server on a thread of its own, by the system's clock, with an Agrona {@link AgentRunner}. From then on the
 * server, with its cells, connections and simulations, belongs to that thread: others reach it through {@link #execute}
 * and {@link #submit}, and a direct call throws {@link IllegalStateException}. Any thread may call the methods here. The
 * thread keeps the JVM alive until the host is closed, or an error such as running out of memory closes the server.
 */
public final class ServerHost implements Executor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerHost.class);
    private static final String HOSTED = "a ServerHost runs this server: use its execute or submit";
    private static final String LISTENER_FAILED = "A listener failed; the server goes on";
    private static final int MAX_WAITING_TASKS = 1024;
    private static final long IDLE_NS = TimeUnit.MICROSECONDS.toNanos(500);

    private final ManyToOneConcurrentArrayQueue<Runnable> tasks =
            new ManyToOneConcurrentArrayQueue<>(MAX_WAITING_TASKS);
    private final AgentRunner runner;
    private boolean closed;

    private ServerHost(Server server) {
        runner = new AgentRunner(
                new SleepingIdleStrategy(IDLE_NS),
                failure -> LOG.error(failure instanceof Error ? "The server has stopped" : LISTENER_FAILED, failure),
                null,
                new Polling(server));
    }

    /**
     * Starts the thread, which owns the server from this call on.
     *
     * @throws IllegalStateException if the server has a host already, is being polled or is closed
     */
    public static ServerHost start(Server server) {
        server.admitHost();
        ServerHost host = new ServerHost(server);
        AgentRunner.startOnThread(host.runner, task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(false);
            server.guard.claim(thread, HOSTED);
            return thread;
        });
        return host;
    }

    /**
     * Runs a task on the server's thread, between polls. If it throws, that is logged and the server goes on.
     *
     * @throws RejectedExecutionException if the host is closed, or 1,024 tasks are waiting
     */
    @Override
    public synchronized void execute(Runnable task) {
        if (closed || !tasks.offer(task)) {
            throw new RejectedExecutionException(
                    closed ? "the host is closed" : MAX_WAITING_TASKS + " tasks are waiting");
        }
    }

    /**
     * Runs a task as {@link #execute} does, and gives its result or what it threw. Never wait for that on the server's own
     * thread.
     *
     * <pre>{@code
     * int players = host.submit(() -> server.connections().size()).join();
     * }</pre>
     *
     * @throws RejectedExecutionException if the host is closed, or 1,024 tasks are waiting
     */
    public <T> CompletableFuture<T> submit(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, this);
    }

    /**
     * Runs the tasks that wait, closes the server and waits for the thread to end. Then any thread may read the server.
     *
     * @throws IllegalStateException on the server's own thread, which cannot wait for itself
     */
    @Override
    public void close() {
        if (Thread.currentThread().equals(runner.thread())) {
            throw new IllegalStateException("close the host from another thread than its own");
        }
        runner.close();
    }

    private synchronized void refuseTasks() {
        closed = true;
    }

    private static void runLogged(Runnable task) {
        try {
            task.run();
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            LOG.error("A task failed; the server goes on", e);
        }
    }

    private final class Polling implements Agent {
        private final Server server;

        Polling(Server server) {
            this.server = server;
        }

        @Override
        public int doWork() {
            // The runner ends its thread on any Error, without closing its agent.
            try {
                return tasks.drain(ServerHost::runLogged) + server.poll();
            } catch (AssertionError | LinkageError | StackOverflowError e) {
                LOG.error(LISTENER_FAILED, e);
                return 0;
            } catch (Error fatal) {
                onClose();
                throw fatal;
            }
        }

        @Override
        public void onClose() {
            refuseTasks();
            // A runner that is closed before its thread has begun calls this on the closing thread.
            server.guard.claim(Thread.currentThread(), HOSTED);
            try (server) {
                tasks.drain(ServerHost::runLogged);
            } finally {
                server.guard.release();
            }
        }

        @Override
        public String roleName() {
            return "sidestep-server";
        }
    }
}
