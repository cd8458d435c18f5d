package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.UdpTransport;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on loopback and simulated time, in a JVM of its own, whose heap is small and holds nothing of other tests. */
class TurnoverTest {
    private static final int JOINS = 10_000;
    private static final int AT_A_TIME = 8;
    private static final long STEP_NS = 16_000_000;

    @Test
    void memoryIsFlatOverTenThousandJoinsAndLeavesUnderASmallHeap(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output.txt");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:MarkSweepAlwaysCompactCount=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TurnoverTest.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(10, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue()).as(Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    public static void main(String[] args) {
        Game game = Pucks.builder().build();
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        int port = socket.localAddress().getPort();
        Server server = Server.builder(socket).build();
        Cell cell = server.newCell("rink").game(game).handler(new PuckHandler()).open();
        List<Client> clients = new ArrayList<>();
        long nowNs = 0;
        long earlyHeapBytes = 0;
        long earlyDirectBytes = 0;
        for (int joined = AT_A_TIME; joined <= JOINS; joined += AT_A_TIME) {
            for (int i = 0; i < AT_A_TIME; i++) {
                clients.add(Client.builder(UdpTransport.connect("127.0.0.1", port))
                        .game(game)
                        .build());
            }
            while (!clients.stream().allMatch(client -> client.avatar() != Simulation.NO_ENTITY)) {
                nowNs += STEP_NS;
                for (Client client : clients) {
                    client.poll(nowNs);
                    assertThat(client.isOpen()).isTrue();
                }
                server.poll(nowNs);
            }
            clients.forEach(Client::close);
            clients.clear();
            server.poll(nowNs);
            if (joined == JOINS / 5) {
                earlyHeapBytes = liveHeapBytes();
                earlyDirectBytes = directBytes();
            }
        }
        long heapBytes = liveHeapBytes();
        System.out.println("live heap " + earlyHeapBytes + " then " + heapBytes + " bytes; direct " + earlyDirectBytes
                + " then " + directBytes());
        // The slack is 32 bytes a join; a leaked connection would be thousands.
        assertThat(heapBytes - earlyHeapBytes).isLessThan(256_000);
        assertThat(directBytes()).isLessThanOrEqualTo(earlyDirectBytes);
        assertThat(server.count(Counter.DISCONNECTS)).isEqualTo(JOINS);
        assertThat(cell.simulation().entityCount()).isZero();
    }

    private static long liveHeapBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
