package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.DisconnectReason;
import dev.sidestep.netcode.transport.UdpTransport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ServerHostTest {
    private final UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
    private final Game game = Pucks.builder().build();
    private final Server server = Server.builder(socket).build();
    private final Cell cell =
            server.newCell("rink").game(game).handler(new PuckHandler()).open();
    private final ServerHost host = ServerHost.start(server);

    @AfterEach
    void close() {
        host.close();
    }

    private static void pollUntil(Client client, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            client.poll(System.nanoTime());
            Thread.sleep(1);
        }
    }

    @Test
    void aHostedServerPlaysOnItsOwnThreadAndSaysGoodbye() throws InterruptedException {
        Player player = new Player();
        try (Client client = Client.builder(
                        UdpTransport.connect("127.0.0.1", socket.localAddress().getPort()))
                .game(game)
                .listener(player)
                .build()) {
            player.client = client;
            pollUntil(client, () -> client.avatar() != Simulation.NO_ENTITY);
            long puck = CompletableFuture.supplyAsync(() -> cell.simulation().spawn(Puck.class), host)
                    .join();
            pollUntil(client, () -> client.simulation().exists(puck));
            Thread thread =
                    CompletableFuture.supplyAsync(Thread::currentThread, host).join();

            host.close();
            pollUntil(client, () -> !client.isOpen());
            assertThat(player.disconnectedFor).isEqualTo(DisconnectReason.SHUTDOWN);
            assertThat(thread.isAlive()).isFalse();
            assertThat(socket.isOpen()).isFalse();
        }
    }

    @Test
    void everyTaskThatWasTakenRunsAndTheOthersAreRefused() {
        Semaphore started = new Semaphore(0);
        Semaphore gate = new Semaphore(0);
        host.execute(() -> {
            started.release();
            gate.acquireUninterruptibly();
            throw new IllegalStateException("a task that fails on purpose");
        });
        started.acquireUninterruptibly();
        AtomicInteger ran = new AtomicInteger();
        try {
            for (int i = 0; i < 1024; i++) {
                host.execute(ran::incrementAndGet);
            }
            assertThatThrownBy(() -> host.execute(ran::incrementAndGet)).hasMessage("1024 tasks are waiting");
        } finally {
            gate.release();
        }
        host.close();

        assertThat(ran).hasValue(1024);
        assertThatThrownBy(() -> host.execute(ran::incrementAndGet)).hasMessage("the host is closed");
    }

    @Test
    void theServerOutlivesATaskWhoseAssertionFails() throws Exception {
        host.execute(() -> {
            throw new AssertionError("a task that fails on purpose");
        });
        assertThat(host.submit(cell::isOpen).get()).isTrue();
    }

    @Test
    void closingFromItsOwnThreadIsRefusedRatherThanWaitedOn() {
        assertThatThrownBy(CompletableFuture.runAsync(host::close, host)::join)
                .hasCauseInstanceOf(IllegalStateException.class);
    }
}
