package dev.sidestep.web.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.DefaultHttp3DataFrame;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.ssl.util.FingerprintTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;

final class WebTransportTab extends Tab {
    private static final EventLoopGroup LOOP =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("tabs", true), NioIoHandler.newFactory());

    final QuicChannel connection;

    private final Channel socket;
    private final WebServer server;
    private QuicStreamChannel session;

    /** Connects, trusting only these certificates, and asks for nothing yet. */
    WebTransportTab(WebServer server, List<String> hashes) throws Exception {
        this.server = server;
        socket = new Bootstrap()
                .group(LOOP)
                .channel(NioDatagramChannel.class)
                .handler(Http3.newQuicClientCodecBuilder()
                        .sslContext(QuicSslContextBuilder.forClient()
                                .trustManager(FingerprintTrustManagerFactory.builder("SHA-256")
                                        .fingerprints(hashes)
                                        .build())
                                .endpointIdentificationAlgorithm(null)
                                .applicationProtocols(Http3.supportedApplicationProtocols())
                                .build())
                        .maxSendUdpPayloadSize(1250)
                        .datagram(128, 128)
                        .initialMaxData(1 << 20)
                        .initialMaxStreamDataBidirectionalLocal(1 << 16)
                        .build())
                .bind("127.0.0.1", 0)
                .sync()
                .channel();
        connection = QuicChannel.newBootstrap(socket)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel channel) {
                        channel.pipeline().addLast(new Datagrams(), new Http3ClientConnectionHandler());
                    }
                })
                .remoteAddress(server.localAddress())
                .connect()
                .get(20, SECONDS);
        connection.closeFuture().addListener(done -> closed.complete(null));
    }

    /** Asks for a session, and returns the status. */
    int open(String origin) throws Exception {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        session = Http3.newRequestStream(connection, new SimpleChannelInboundHandler<Http3HeadersFrame>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, Http3HeadersFrame response) {
                        status.complete(
                                Integer.valueOf(response.headers().status().toString()));
                    }
                })
                .get();
        Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
        request.headers()
                .method("CONNECT")
                .protocol("webtransport")
                .scheme("https")
                .authority(server.url().getAuthority())
                .path("/sidestep/webtransport")
                .add("origin", origin);
        session.writeAndFlush(request);
        return status.get(20, SECONDS);
    }

    void writeOnStream(byte[] bytes) {
        session.writeAndFlush(new DefaultHttp3DataFrame(Unpooled.wrappedBuffer(bytes)));
    }

    @Override
    void write(byte[] packet) {
        connection.writeAndFlush(Unpooled.directBuffer().writeByte(0).writeBytes(packet));
    }

    /** The capsule comes in two pieces. */
    @Override
    void hangUp(boolean isLeaving) {
        writeOnStream(new byte[] {0x68, 0x43, 4, 0});
        writeOnStream(new byte[] {0, 0, (byte) (isLeaving ? 0 : 1)});
    }

    @Override
    public void close() {
        socket.close().awaitUninterruptibly();
    }

    private final class Datagrams extends SimpleChannelInboundHandler<ByteBuf> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
            if (datagram.readByte() == 0) {
                arrived.add(ByteBufUtil.getBytes(datagram));
            }
        }
    }
}
