package dev.sidestep.web.server.internal.quic;

import dev.sidestep.web.server.internal.link.CloseOnError;
import dev.sidestep.web.server.internal.link.Handshakes;
import dev.sidestep.web.server.internal.link.Origins;
import dev.sidestep.web.server.internal.link.Switchboard;
import dev.sidestep.web.server.internal.tls.Certificates;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicChannel;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** The UDP port, which speaks just enough HTTP/3 for WebTransport's datagrams, and what its connections share. */
public record QuicPort(Switchboard links, Handshakes handshakes, Origins origins, Certificates certificates) {
    /** With Netty's default of 20, Chromium's largest datagram is one byte short of a packet. */
    private static final int CONNECTION_ID_BYTES = 8;

    /** A packet of 1,200 bytes and the most that QUIC and HTTP/3 put around it. */
    private static final int MAX_SENT_BYTES = 1250;

    private static final int MAX_RECEIVED_BYTES = 1500;
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;
    private static final int DATAGRAMS_PER_TURN = 64;

    /** What waits for QUIC's congestion window. More would only grow stale. */
    private static final int SEND_QUEUE_DATAGRAMS = 32;

    private static final int RECEIVE_QUEUE_DATAGRAMS = 128;
    private static final int STREAM_WINDOW_BYTES = 16 * 1024;
    private static final int IDLE_SECONDS = 30;

    /** HTTP/3 needs three, and some browsers open one more of no meaning. */
    private static final int ONE_WAY_STREAMS = 8;

    public ChannelFuture bind(EventLoop loop, InetSocketAddress address) {
        return new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(MAX_RECEIVED_BYTES).maxMessagesPerRead(DATAGRAMS_PER_TURN))
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        socket.pipeline().addLast(new DropShortHellos(), codec(loop), new IgnoreErrors());
                    }
                })
                .bind(address);
    }

    private ChannelHandler codec(EventLoop loop) {
        return Http3.newQuicServerCodecBuilder()
                .sslEngineProvider(connection ->
                        Objects.requireNonNull(certificates.forQuic()).newEngine(connection.alloc()))
                .tokenHandler(
                        new RetryTokens(loop.ticker()::nanoTime, client -> handshakes.hasRoomFor(links.hostOf(client))))
                .localConnectionIdLength(CONNECTION_ID_BYTES)
                .maxSendUdpPayloadSize(MAX_SENT_BYTES)
                .maxRecvUdpPayloadSize(MAX_RECEIVED_BYTES)
                .datagram(RECEIVE_QUEUE_DATAGRAMS, SEND_QUEUE_DATAGRAMS)
                .maxIdleTimeout(IDLE_SECONDS, TimeUnit.SECONDS)
                .activeMigration(false)
                .initialMaxData(4L * STREAM_WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW_BYTES)
                .initialMaxStreamDataUnidirectional(STREAM_WINDOW_BYTES)
                .initialMaxStreamsBidirectional(1)
                .initialMaxStreamsUnidirectional(ONE_WAY_STREAMS)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel connection) {
                        WebTransportConnection.accept(QuicPort.this, connection);
                    }
                })
                .build();
    }

    /** QUIC pads a client's first packet so that no answer is larger. One that is not padded gets no answer. */
    private static final class DropShortHellos extends ChannelInboundHandlerAdapter {
        private static final int MIN_HELLO_BYTES = 1200;
        private static final int FORM_AND_TYPE_BITS = 0xB0;
        private static final int LONG_FORM_INITIAL = 0x80;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf bytes = ((DatagramPacket) message).content();
            boolean isShortHello = bytes.isReadable()
                    && bytes.readableBytes() < MIN_HELLO_BYTES
                    && (bytes.getByte(bytes.readerIndex()) & FORM_AND_TYPE_BITS) == LONG_FORM_INITIAL;
            if (isShortHello || !bytes.isReadable()) {
                bytes.release();
            } else {
                context.fireChannelRead(message);
            }
        }
    }

    /** All players share the socket, so no datagram may close it. */
    private static final class IgnoreErrors extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            CloseOnError.note(cause);
        }
    }
}
