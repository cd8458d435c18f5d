package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.internal.session.Tap;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.SyncAudit;
import dev.sidestep.netcode.transport.UdpTransport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Real loopback sockets on simulated time: loopback delivers within the call that sends. */
class FloodTest {
    private static final long STEP_NS = 4_000_000;
    private static final int STEPS = 2000;
    private static final int BAD_PACKETS_PER_STEP = 50;

    private final List<Player> players = new ArrayList<>();
    private long nowNs;

    @Test
    void sixteenClientsPlayOnUndisturbedThroughAHundredThousandBadPackets() {
        Game game = Pucks.builder().build();
        UdpTransport socket = UdpTransport.listen("127.0.0.1", 0);
        int port = socket.localAddress().getPort();
        try (Server server = Server.builder(socket).build();
                UdpTransport stranger = UdpTransport.connect("127.0.0.1", port)) {
            SyncAudit audit = new SyncAudit(
                    server.newCell("rink").game(game).handler(new PuckHandler()).open());
            List<Tap> taps = new ArrayList<>();
            for (int i = 0; i < 16; i++) {
                taps.add(new Tap(UdpTransport.connect("127.0.0.1", port)));
                Player player = new Player().roam(i);
                player.client =
                        Client.builder(taps.get(i)).game(game).listener(player).build();
                audit.watch(player.client);
                players.add(player);
            }
            for (int step = 0; step < 1000; step++) {
                step(server);
            }
            long droppedBefore = dropped(server);
            long ticksBefore = server.count(Counter.INPUT_TICKS);

            SplittableRandom random = new SplittableRandom(1);
            for (int step = 0; step < STEPS; step++) {
                for (int i = 0; i < BAD_PACKETS_PER_STEP; i++) {
                    stranger.send(
                            stranger.serverPeer().orElseThrow(),
                            spoil(taps.get(random.nextInt(16)).last(), random),
                            nowNs);
                }
                step(server);
            }

            assertThat(dropped(server) - droppedBefore).isEqualTo(100_000);
            assertThat(server.count(Counter.INPUT_TICKS) - ticksBefore).isBetween(16 * 479L, 16 * 481L);
            assertThat(server.count(Counter.LATE_INPUTS)).isZero();
            assertThat(audit.checkedStates()).isGreaterThan(50_000);
            assertThat(audit.mismatches()).isZero();
            for (Player player : players) {
                assertThat(player.client.isInCell()).isTrue();
                assertThat(player.corrections).isEmpty();
                assertThat(player.client.lossPercent()).isZero();
            }
        } finally {
            players.forEach(player -> player.client.close());
        }
    }

    private static long dropped(Server server) {
        return server.count(Counter.REJECTED_PACKETS) + server.count(Counter.DUPLICATE_PACKETS);
    }

    private void step(Server server) {
        nowNs += STEP_NS;
        players.forEach(player -> player.client.poll(nowNs));
        server.poll(nowNs);
    }

    /** Garbage, a truncation, a flipped bit or a plain replay. */
    private static ByteBuffer spoil(byte[] original, SplittableRandom random) {
        byte[] packet = original.clone();
        switch (random.nextInt(4)) {
            case 0 -> random.nextBytes(packet);
            case 1 -> packet = Arrays.copyOf(packet, random.nextInt(1, packet.length));
            case 2 -> packet[random.nextInt(packet.length)] ^= (byte) (1 << random.nextInt(8));
            default -> {}
        }
        return ByteBuffer.wrap(packet);
    }
}
