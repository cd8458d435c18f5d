package dev.sidestep.netcode.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.netcode.internal.transport.Addresses;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.internal.wire.QueuedPacket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkConditionerTest {
    private static final long MS = 1_000_000;

    private final SeededNetwork network = new SeededNetwork(1);
    private final MemoryTransport server = network.listen();
    private final ByteBuffer buffer = ByteBuffer.allocate(8);

    private record Arrival(long sentMs, long delayMs) {}

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void delaysLosesAndDuplicatesInEachDirection(boolean outgoing) {
        List<Arrival> arrivals = measure(outgoing, 5);
        long distinct = arrivals.stream().map(Arrival::sentMs).distinct().count();
        var delays = arrivals.stream().mapToLong(Arrival::delayMs).summaryStatistics();

        assertThat(distinct).isBetween(7_350L, 7_650L);
        assertThat(arrivals.size() - distinct).isBetween(650L, 850L);
        assertThat(delays.getMin()).isBetween(30L, 31L);
        assertThat(delays.getMax()).isEqualTo(70);
        assertThat(delays.getAverage()).isBetween(50.0, 51.0);
        assertThat(measure(outgoing, 5)).isEqualTo(arrivals);
        assertThat(measure(outgoing, 6)).isNotEqualTo(arrivals);
    }

    @Test
    void holdsOneDirectionUpToItsLimitThenReleasesInOrder() {
        MemoryTransport end = network.connect(server);
        LinkConditioner link = new LinkConditioner(end, LinkConditions.PERFECT, 1);
        OneWay.outgoing(link).hold();
        for (int i = 0; i < QueuedPacket.CLIENT_QUEUE_PACKETS; i++) {
            assertThat(link.send(server.address(), stamp(i), 0)).isTrue();
        }
        assertThat(link.send(server.address(), stamp(0), 0)).isFalse();
        server.send(end.address(), stamp(0), 0);
        assertThat(link.receive(buffer.clear(), MS)).isEqualTo(server.address());
        assertThat(server.receive(buffer.clear(), MS)).isNull();

        OneWay.outgoing(link).release();
        link.flush(MS);
        for (int i = 0; i < QueuedPacket.CLIENT_QUEUE_PACKETS; i++) {
            assertThat(server.receive(buffer.clear(), MS)).isEqualTo(end.address());
            assertThat(buffer.getLong(0)).isEqualTo(i);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 72000, 2000", "false, 72000, 2000", "true, 107, 2", "true, 108, 3", "true, 0, 1"})
    void bottleneckSpacesWhatFitsItsQueueAndDropsTheRest(boolean outgoing, int queueBytes, int delivered) {
        // A stamp is 36 bytes with its headers, which take 2 ms at 144 kbit/s.
        LinkConditions narrow =
                LinkConditions.PERFECT.withBottleneck(144, queueBytes).withDelay(Duration.ofMillis(30));
        MemoryTransport end = network.connect(server);
        LinkConditioner link = new LinkConditioner(end, narrow, 1);
        // The second burst finds the queue empty again, and the clock overflows during it.
        for (long startNs : new long[] {Long.MAX_VALUE - 6_000 * MS, Long.MAX_VALUE - 10 * MS}) {
            for (int i = 0; i < 2_500; i++) {
                assertThat((outgoing ? link : server)
                                .send(outgoing ? server.address() : end.address(), stamp(i), startNs))
                        .isTrue();
                link.flush(startNs);
            }
            int arrived = 0;
            for (long ms = 0; ms < 5_500; ms++) {
                link.flush(startNs + ms * MS);
                while ((outgoing ? server : link).receive(buffer.clear(), startNs + ms * MS) != null) {
                    assertThat(buffer.getLong(0)).isEqualTo(arrived++);
                    assertThat(ms).isEqualTo(30 + 2L * arrived);
                }
            }
            assertThat(arrived).isEqualTo(delivered);
        }
    }

    @Test
    void closingStillDeliversWhatWasSent() {
        LinkConditioner link = new LinkConditioner(
                network.connect(server), LinkConditions.PERFECT.withDelay(Duration.ofSeconds(1)), 1);
        link.send(server.address(), stamp(1), 0);
        link.close();
        assertThat(server.receive(buffer.clear(), 0)).isNotNull();
        assertThat(link.send(server.address(), stamp(2), 0)).isFalse();
    }

    @Test
    void packetsToAnOldAddressAreLost() {
        MemoryTransport end = network.connect(server);
        SocketAddress old = end.address();
        Addresses.change(end);
        server.send(old, stamp(1), 0);
        server.send(end.address(), stamp(2), 0);
        end.receive(buffer.clear(), 0);
        assertThat(buffer.getLong(0)).isEqualTo(2);
    }

    @Test
    void refusesImpossibleConditions() {
        assertThatThrownBy(() -> LinkConditions.PERFECT.withLossPercent(Double.NaN))
                .hasMessage("loss must be from 0 to 100 percent, not NaN");
        assertThatThrownBy(() -> LinkConditions.PERFECT.withJitter(Duration.ofMillis(-1)))
                .hasMessage("jitter must be from 0 to 60000 ms");
        assertThatThrownBy(() -> LinkConditions.PERFECT.withBottleneck(0, 1000))
                .hasMessage("the link rate must be at least 1 kbit/s, not 0");
        assertThatThrownBy(() -> LinkConditions.PERFECT.withBottleneck(100, -1))
                .hasMessage("the link queue must be from 0 to 16777216 bytes, not -1");
    }

    private List<Arrival> measure(boolean outgoing, long seed) {
        MemoryTransport end = network.connect(server);
        LinkConditioner link = new LinkConditioner(end, LinkConditions.PERFECT, seed);
        link.set(LinkConditions.PERFECT
                .withRoundTrip(Duration.ofMillis(100))
                .withJitter(Duration.ofMillis(20))
                .withLossPercent(25)
                .withDuplicatePercent(10));
        List<Arrival> arrivals = new ArrayList<>();
        for (long ms = 0; ms < 10_100; ms++) {
            // The clock overflows on the way.
            long nowNs = Long.MAX_VALUE - 5_000 * MS + ms * MS;
            if (ms < 10_000) {
                (outgoing ? link : server).send(outgoing ? server.address() : end.address(), stamp(ms), nowNs);
            }
            link.flush(nowNs);
            while ((outgoing ? server : link).receive(buffer.clear(), nowNs) != null) {
                arrivals.add(new Arrival(buffer.getLong(0), ms - buffer.getLong(0)));
            }
        }
        return arrivals;
    }

    private ByteBuffer stamp(long value) {
        return buffer.clear().putLong(value).flip();
    }
}
