package dev.sidestep.web.server.internal.http;

import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.web.server.internal.link.Link;
import dev.sidestep.web.server.internal.link.Switchboard;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A game connection over a WebSocket: each binary message is a packet. It drops what a slow reader would get late. */
final class WebSocketConnection extends SimpleChannelInboundHandler<WebSocketFrame> implements Link.Wire {
    /** Enough for a level's download at full pace. Left alone, a kernel would hold megabytes. */
    private static final int KERNEL_BUFFER_BYTES = 64 * 1024;

    private static final WriteBufferWaterMark OWN_BUFFER_BYTES = new WriteBufferWaterMark(2048, 4096);
    private static final WebSocketDecoderConfig FRAMES = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(Transport.MAX_PACKET_BYTES)
            .closeOnProtocolViolation(false)
            .build();

    private final Channel channel;
    private final ReaderPace pace;

    /** A browser may send a message in several frames. */
    private final ByteBuf message =
            Unpooled.wrappedBuffer(new byte[Transport.MAX_PACKET_BYTES]).clear();

    private @Nullable Link link;

    WebSocketConnection(Channel channel) {
        this.channel = channel;
        pace = new ReaderPace(nowNs());
    }

    static boolean isAskedFor(HttpRequest request) {
        HttpHeaders headers = request.headers();
        return request.method().equals(HttpMethod.GET)
                && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
                && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13", false)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY);
    }

    /** Takes the place of the handler at {@code http}. */
    static void upgrade(ChannelHandlerContext http, HttpRequest request, Switchboard links, InetSocketAddress client) {
        Channel channel = http.channel();
        WebSocketConnection connection = new WebSocketConnection(channel);
        channel.pipeline().remove(ChunkedWriteHandler.class);
        channel.pipeline().replace(http.handler(), null, connection);
        if (connection.join(links, client)) {
            DefaultFullHttpRequest whole = new DefaultFullHttpRequest(
                    request.protocolVersion(),
                    request.method(),
                    "/",
                    Unpooled.EMPTY_BUFFER,
                    request.headers().remove(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL),
                    EmptyHttpHeaders.INSTANCE);
            new WebSocketServerHandshaker13("/", null, FRAMES).handshake(channel, whole);
        }
    }

    /** Closes the connection and returns false if there is no room. */
    boolean join(Switchboard links, InetSocketAddress client) {
        channel.config().setOption(ChannelOption.SO_SNDBUF, KERNEL_BUFFER_BYTES);
        channel.config().setWriteBufferWaterMark(OWN_BUFFER_BYTES);
        Link opened = links.open(client, this);
        if (opened == null) {
            channel.close();
            return false;
        }
        link = opened;
        channel.closeFuture().addListener(closed -> opened.broke());
        return true;
    }

    @Override
    public void write(ByteBuffer packet) {
        long nowNs = nowNs();
        if (channel.isWritable() && !pace.isBehind(nowNs)) {
            channel.write(new BinaryWebSocketFrame(
                    channel.alloc().buffer(packet.remaining()).writeBytes(packet)));
            if (pace.takePing(nowNs)) {
                channel.write(new PingWebSocketFrame(Unpooled.EMPTY_BUFFER));
            }
            channel.flush();
        }
    }

    @Override
    public void hangUp() {
        close(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (link == null || !link.admitFrame()) {
            return;
        }
        if (frame instanceof CloseWebSocketFrame close) {
            if (close.statusCode() == WebSocketCloseStatus.NORMAL_CLOSURE.code()
                    || close.statusCode() == WebSocketCloseStatus.ENDPOINT_UNAVAILABLE.code()) {
                link.left();
            }
            close(WebSocketCloseStatus.NORMAL_CLOSURE);
        } else if (frame instanceof PongWebSocketFrame) {
            pace.ponged(nowNs());
        } else if (frame instanceof PingWebSocketFrame) {
            if (channel.isWritable()) {
                channel.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
            }
        } else if (frame instanceof TextWebSocketFrame) {
            close(WebSocketCloseStatus.INVALID_MESSAGE_TYPE);
        } else if (frame.content().readableBytes() > message.writableBytes()) {
            close(WebSocketCloseStatus.MESSAGE_TOO_BIG);
        } else {
            message.writeBytes(frame.content());
            if (frame.isFinalFragment()) {
                link.received(message);
                message.clear();
            }
        }
    }

    /** Does not wait for the frame to leave, or a peer that never reads would keep its socket. */
    private void close(WebSocketCloseStatus status) {
        if (link != null) {
            link.broke();
        }
        channel.writeAndFlush(new CloseWebSocketFrame(status));
        channel.close();
    }

    private long nowNs() {
        return channel.eventLoop().ticker().nanoTime();
    }
}
