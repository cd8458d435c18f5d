package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.game.Guest;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Disconnect;
import dev.sidestep.netcode.status.DisconnectReason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, sockets and clocks. The exact figures of play over UDP are in SwarmOverUdpTest, on simulated time. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM to send")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OverUdpTest {
    private static final String BOTS = "bots --json --connect-timeout 60 ";
    private static final int MAX_ROUNDS = 5;
    private static final double MAX_FAULT_PERCENT = 10;

    @TempDir
    Path folder;

    /** The best round counts: a busy machine spoils one now and then, and a fault spoils all. */
    @Test
    void aServerAndSixteenBotsPlayAsTwoProcesses() throws Exception {
        double faultPercent = 100;
        for (int round = 0; round < MAX_ROUNDS && faultPercent > MAX_FAULT_PERCENT; round++) {
            faultPercent = playRound();
        }
        assertThat(faultPercent).as("late inputs or stalled time").isLessThanOrEqualTo(MAX_FAULT_PERCENT);
    }

    /** Returns the share of inputs that were late or that of time stalled, whichever is worse. */
    private double playRound() throws Exception {
        try (Launched server = new Launched(folder, "server --port 0 --npcs 2 --json");
                Launched bots = new Launched(folder, BOTS + "--count 16 --seconds 3 --connect", server.address())) {
            Outcome played = bots.await();
            String address = server.address();
            Outcome served = server.terminate();

            assertThat(played.err()).isEmpty();
            assertThat(played.number("connected")).isEqualTo(16);
            assertThat(played.number("disconnects")).isZero();
            assertThat(List.of("entityUpdates", "dodges", "downBytesPerClientSecond", "upBytesPerClientSecond"))
                    .allSatisfy(
                            field -> assertThat(played.number(field)).as(field).isPositive());

            assertThat(served.err().lines()).containsExactly("listening on " + address);
            assertThat(address).startsWith("127.0.0.1:");
            assertThat(served.number("peakClients")).isEqualTo(16);
            // The level takes full packets.
            assertThat(served.number("maxPacketBytes")).isBetween(1000.0, 1200.0);
            // A third of the three seconds.
            assertThat(served.number("inputTicks")).isGreaterThan(16 * 60);
            assertThat(played.number("snapshots")).isGreaterThan(16 * 30);
            assertThat(List.of(
                            "tickP50Micros", "inputWaitMillis", "downBytesPerClientSecond", "upBytesPerClientSecond"))
                    .allSatisfy(
                            field -> assertThat(served.number(field)).as(field).isPositive());
            return Math.max(served.number("lateInputPercent"), played.number("stalledPercent"));
        }
    }

    @Test
    void aTerminatedServerTellsItsClients() throws Exception {
        List<DisconnectReason> reasons = new ArrayList<>();
        ClientListener listener = new ClientListener() {
            @Override
            public void onDisconnect(Client client, Disconnect why) {
                reasons.add(why.reason());
            }
        };
        try (Launched server = new Launched(folder, "server --port 0 --json");
                Client client = new Guest("Guest")
                        .prepare(Client.builder(Address.parse(server.address()).connect()))
                        .listener(listener)
                        .build()) {
            while (!client.isInCell() && client.isOpen()) {
                frame(client);
            }
            assertThat(server.terminate().number("peakClients")).isEqualTo(1);
            while (client.isOpen()) {
                frame(client);
            }
        }
        assertThat(reasons).containsExactly(DisconnectReason.SHUTDOWN);
    }

    @Test
    void aServerWithAKeyAdmitsTokensUntilItIsFull() throws Exception {
        Path key = folder.resolve("server key");
        String first = Outcome.of("token --create-key --key-file", key).out().strip();
        String secret = Files.readString(key);
        String second = Outcome.of("token --create-key --client-id 7 --key-file", key)
                .out()
                .strip();
        String expired = Outcome.of("token --expires 0 --key-file", key).out().strip();
        assertThat(key).hasContent(secret);

        try (Launched server = new Launched(folder, "server --port 0 --max-clients 1 --rules doom --key-file", key)) {
            String bots = BOTS + "--seconds 0.2 --connect " + server.address();
            Outcome.of(bots).assertFailed(1, server.address(), "token");
            Outcome.of(bots, "--token", expired).assertFailed(1, "expired");

            Outcome admitted = Outcome.of(bots, "--token", first, "--token", second);
            assertThat(admitted.number("connected")).isEqualTo(1);
            assertThat(admitted.number("neverJoined")).isEqualTo(1);
            assertThat(admitted.err()).contains("only 1 of 2", "the server is full");
        }
    }

    @Test
    void aServerWithATimeLimitRunsThatManyTicks() {
        assertThat(Outcome.of("server --port 0 --seconds 0.2 --tick-rate 30 --json")
                        .number("ticks"))
                .isBetween(6.0, 11.0);
    }

    @Test
    void aServerThatNobodyJoinedHasMeasuredNoPlay() {
        assertThat(Outcome.of("server --port 0 --seconds 0.05").out().lines())
                .filteredOn(line -> line.matches(".*( late |wait on the server|each client).*"))
                .hasSize(4)
                .allMatch(line -> line.endsWith("not measured"));
    }

    private static void frame(Client client) {
        client.poll(System.nanoTime());
        LockSupport.parkNanos(2_000_000);
    }
}
