package dev.sidestep.netcode;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.ManyToOneConcurrentArrayQueue;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls a server on a thread of its own, by the system's clock, with an Agrona {@link AgentRunner}. From then on the
 * server belongs to that thread, and others reach it through {@link #execute}.
 */
public final class ServerHost implements Executor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerHost.class);
    private static final int MAX_WAITING_TASKS = 1024;
    private static final long IDLE_NS = TimeUnit.MICROSECONDS.toNanos(500);

    private final ManyToOneConcurrentArrayQueue<Runnable> tasks =
            new ManyToOneConcurrentArrayQueue<>(MAX_WAITING_TASKS);
    private final AgentRunner runner;

    private ServerHost(Server server) {
        runner = new AgentRunner(
                new SleepingIdleStrategy(IDLE_NS),
                failure -> LOG.error("A listener or task failed; the server goes on", failure),
                null,
                new Polling(server));
    }

    /** Starts the thread. */
    public static ServerHost start(Server server) {
        ServerHost host = new ServerHost(server);
        AgentRunner.startOnThread(host.runner);
        return host;
    }

    /**
     * Runs a task on the server's thread, between polls. Callable from any thread.
     *
     * @throws RejectedExecutionException if the host is closed, or 1,024 tasks are waiting
     */
    @Override
    public void execute(Runnable task) {
        if (runner.isClosed() || !tasks.offer(task)) {
            throw new RejectedExecutionException(
                    runner.isClosed() ? "the host is closed" : MAX_WAITING_TASKS + " tasks are waiting");
        }
    }

    /** Closes the server and waits for the thread to end. Call it from another thread. */
    @Override
    public void close() {
        runner.close();
    }

    private final class Polling implements Agent {
        private final Server server;

        Polling(Server server) {
            this.server = server;
        }

        @Override
        public int doWork() {
            return tasks.drain(Runnable::run) + server.poll(System.nanoTime());
        }

        @Override
        public void onClose() {
            try (server) {
                tasks.drain(Runnable::run);
            }
        }

        @Override
        public String roleName() {
            return "sidestep-server";
        }
    }
}
