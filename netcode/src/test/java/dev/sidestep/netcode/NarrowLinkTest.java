package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.Transport;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class NarrowLinkTest {
    private static final double BYTES_PER_NS = 128e3 / 1e9;
    private static final double BUFFER_BYTES = 16_000;

    record Pages(List<String> pages) {}

    private double queuedBytes;
    private long drainedNs;

    /** Drops what comes in faster than a megabit a second, as a router with a small buffer does. */
    private Transport narrow(Transport end) {
        return (Transport) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Transport.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(end, arguments);
                    while (result != null
                            && method.getName().equals("receive")
                            && !admits((ByteBuffer) arguments[0], (long) arguments[1])) {
                        result = end.receive(((ByteBuffer) arguments[0]).position(0), (long) arguments[1]);
                    }
                    return result;
                });
    }

    private boolean admits(ByteBuffer packet, long nowNs) {
        queuedBytes = Math.max(0, queuedBytes - (nowNs - drainedNs) * BYTES_PER_NS);
        drainedNs = nowNs;
        boolean isFull = queuedBytes > BUFFER_BYTES;
        queuedBytes += isFull ? 0 : packet.position();
        return !isFull;
    }

    @Test
    void aLargeMessageSlowsDownForALinkThatCannotCarryItAndSnapshotsGetThrough() {
        MessageTypes types = MessageTypes.builder().reliable(Pages.class).build();
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> server.messages(types), cell -> {});
        Player player = stepper.connect(roundTrip(40), this::narrow, client -> client.messages(types));
        stepper.runMillis(1000);
        Pages book = new Pages(Collections.nCopies(1000, "x".repeat(1000)));
        Connection connection = stepper.connectionOf(player);
        connection.send(book);
        stepper.runUntil(() -> !player.messages.isEmpty());

        assertThat(player.messages).containsExactly(book);
        assertThat(connection.count(Counter.SENT_BYTES)).isLessThan(1_250_000);
        assertThat(player.client.count(Counter.SNAPSHOTS))
                .isGreaterThan(stepper.world().tick() / 2 * 8 / 10);
    }
}
