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
    private boolean closed;

    private ServerHost(Server server) {
        runner = new AgentRunner(
                new SleepingIdleStrategy(IDLE_NS),
                failure -> LOG.error("A listener failed; the server goes on", failure),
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
    public synchronized void execute(Runnable task) {
        if (closed || !tasks.offer(task)) {
            throw new RejectedExecutionException(
                    closed ? "the host is closed" : MAX_WAITING_TASKS + " tasks are waiting");
        }
    }

    /**
     * Runs the tasks that wait, closes the server and waits for the thread to end.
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
        } catch (RuntimeException e) {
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
            return tasks.drain(ServerHost::runLogged) + server.poll(System.nanoTime());
        }

        @Override
        public void onClose() {
            refuseTasks();
            try (server) {
                tasks.drain(ServerHost::runLogged);
            }
        }

        @Override
        public String roleName() {
            return "sidestep-server";
        }
    }
}
