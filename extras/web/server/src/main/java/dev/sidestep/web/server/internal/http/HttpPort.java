package dev.sidestep.web.server.internal.http;

import dev.sidestep.web.server.internal.link.CloseOnError;
import dev.sidestep.web.server.internal.link.Handshakes;
import dev.sidestep.web.server.internal.link.Origins;
import dev.sidestep.web.server.internal.link.Switchboard;
import dev.sidestep.web.server.internal.tls.Certificates;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.Executor;

/** The TCP port, and what its connections share. */
public record HttpPort(
        Switchboard links,
        Handshakes handshakes,
        Origins origins,
        Set<InetAddress> proxies,
        Site site,
        Certificates certificates,
        boolean hasWebTransport,
        Executor chores) {
    private static final int MAX_REQUEST_LINE_BYTES = 4096;
    private static final int MAX_HEADER_BYTES = 16 * 1024;

    /** One connection is read for only this much before the others get their turn. */
    private static final int TURN_BYTES = 16 * 1024;

    public ChannelFuture bind(EventLoop loop, InetSocketAddress address) {
        return new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new AdaptiveRecvByteBufAllocator(256, 2048, TURN_BYTES).maxMessagesPerRead(1))
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accept(channel);
                    }
                })
                .bind(address);
    }

    private void accept(SocketChannel channel) {
        InetSocketAddress remote = channel.remoteAddress();
        boolean isProxy = remote != null && proxies.contains(remote.getAddress());
        if (remote == null || !(isProxy || handshakes.hasRoomFor(links.hostOf(remote)))) {
            channel.close();
            return;
        }
        SslContext tls = certificates.forTcp();
        if (tls != null) {
            SslHandler handler = tls.newHandler(channel.alloc(), chores);
            // The place has the deadline. And a peer that does not read must not keep its socket by that.
            handler.setHandshakeTimeoutMillis(0);
            handler.setCloseNotifyFlushTimeoutMillis(100);
            channel.pipeline().addLast(handler);
        }
        HttpDecoderConfig limits = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES);
        Handshakes.Place place = handshakes.enter(channel, links.hostOf(remote));
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(limits),
                        new ChunkedWriteHandler(),
                        new HttpConnection(this, place, remote, isProxy),
                        CloseOnError.INSTANCE);
    }
}
