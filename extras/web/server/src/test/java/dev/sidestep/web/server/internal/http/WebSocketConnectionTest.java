package dev.sidestep.web.server.internal.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.web.server.internal.link.Switchboard;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Slow readers, floods and silence, on simulated time. */
class WebSocketConnectionTest {
    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final Switchboard links = new Switchboard(channel.eventLoop(), 8, 8, Duration.ofSeconds(30));
    private final ByteBuffer got = ByteBuffer.allocate(1200);

    WebSocketConnectionTest() {
        channel.freezeTime();
        join(channel);
    }

    /** The link has room for a minute of packets, as a kernel and a proxy may, and gives the reader one every 40 ms. */
    @Test
    void aReaderAtHalfThePaceGetsFreshPacketsAndKeepsItsLinkBusy() {
        SocketAddress peer = peer();
        int read = 0;
        int oldestMs = 0;

        for (int nowMs = 0; nowMs < 20_000; nowMs += 20) {
            links.send(peer, ByteBuffer.allocate(4).putInt(0, nowMs), 0);
            pass(20);
            WebSocketFrame frame = nowMs % 40 == 0 ? channel.readOutbound() : null;
            if (frame != null) {
                read++;
                oldestMs = Math.max(oldestMs, nowMs - frame.content().readInt());
                frame.release();
            }
            if (channel.outboundMessages().peek() instanceof PingWebSocketFrame) {
                channel.outboundMessages().remove();
                channel.writeInbound(new PongWebSocketFrame());
            }
        }

        // What is sent in a ping's interval, the best round trip and the allowance takes twice as long to read.
        // Without drops the last packet would be ten seconds old.
        assertThat(oldestMs).isLessThanOrEqualTo(2 * (100 + 60 + 250));
        assertThat(read).isGreaterThan(490);
        channel.finishAndReleaseAll();
    }

    @Test
    void nothingIsQueuedBehindAFullSocket() {
        SocketAddress peer = peer();
        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);

        links.send(peer, ByteBuffer.allocate(4), 0);
        pass(1);

        assertThat(channel.outboundMessages()).isEmpty();
    }

    @Test
    void aFloodLosesOnlyItsOwnPacketsAndThenItsLink() {
        EmbeddedChannel honest = new EmbeddedChannel();
        join(honest);
        for (int i = 0; i < 4000; i++) {
            write(channel, 1000);
        }
        write(honest, 7);

        links.receive(got.clear(), 0);
        links.receive(got.clear(), 0);
        assertThat(got.position()).isEqualTo(7);
        int waiting = 0;
        while (links.receive(got.clear(), 0) != null) {
            waiting++;
        }
        assertThat(waiting).isEqualTo(31);
        assertThat(channel.isOpen()).isTrue();
        write(channel, 1);
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void packetsSurviveTheWrapOfTheirQueue() {
        for (int length = 1; length <= 1200; length++) {
            byte[] packet = new byte[length];
            new Random(length).nextBytes(packet);
            channel.writeInbound(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(packet)));

            links.receive(got.clear(), 0);

            assertThat(got.flip()).isEqualTo(ByteBuffer.wrap(packet));
        }
    }

    @Test
    void aLeaverIsNamedAfterItsLastPacket() {
        write(channel, 1);
        channel.writeInbound(new CloseWebSocketFrame(1001, ""));

        assertThat(links.nextClosedPeer(0)).isNull();
        SocketAddress sender = links.receive(got, 0);
        assertThat(links.nextClosedPeer(0)).isNotNull().isSameAs(sender);
    }

    @Test
    void aSilentLinkIsClosedAndIsNoLeaver() {
        pass(20_000);
        peer();
        pass(29_999);
        assertThat(channel.isOpen()).isTrue();

        pass(1);

        assertThat(channel.isOpen()).isFalse();
        assertThat(links.nextClosedPeer(0)).isNull();
    }

    private void join(EmbeddedChannel socket) {
        WebSocketConnection connection = new WebSocketConnection(socket);
        socket.pipeline().addLast(connection);
        connection.join(links, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    }

    private SocketAddress peer() {
        write(channel, 1);
        return links.receive(got.clear(), 0);
    }

    private void pass(int millis) {
        channel.runPendingTasks();
        channel.advanceTimeBy(millis, MILLISECONDS);
        channel.runPendingTasks();
    }

    private static void write(EmbeddedChannel socket, int bytes) {
        socket.writeInbound(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(new byte[bytes])));
    }
}
