package dev.sidestep.web.server.internal.quic;

import dev.sidestep.web.server.internal.link.CloseOnError;
import dev.sidestep.web.server.internal.link.Handshakes;
import dev.sidestep.web.server.internal.link.Link;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3ErrorCode;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A game connection over WebTransport: each datagram is a packet. A QUIC connection carries one session, on its first
 * stream, so the number before each datagram is always 0.
 */
final class WebTransportConnection extends ChannelInboundHandlerAdapter implements Link.Wire {
    private static final String PATH = "/sidestep/webtransport";

    /** The setting of draft 2, the one that Chromium asks for. */
    private static final long ENABLE_WEBTRANSPORT = 0x2b603742L;

    private static final int MAX_HEADER_BYTES = 16 * 1024;
    private static final int MAX_STREAMS = 9;
    private static final int SESSION = 0;

    private final QuicPort port;
    private final QuicChannel channel;
    private final InetSocketAddress client;
    private final Handshakes.Place place;
    private @Nullable Link link;
    private int streams;

    private WebTransportConnection(QuicPort port, QuicChannel channel) {
        this.port = port;
        this.channel = channel;
        client = (InetSocketAddress) Objects.requireNonNull(channel.remoteSocketAddress());
        place = port.handshakes().enter(channel, port.links().hostOf(client));
    }

    static void accept(QuicPort port, QuicChannel channel) {
        WebTransportConnection connection = new WebTransportConnection(port, channel);
        Http3Settings.NonStandardHttp3SettingsValidator known = (id, value) -> id == ENABLE_WEBTRANSPORT;
        Http3Settings settings = new Http3Settings(known)
                .maxFieldSectionSize(MAX_HEADER_BYTES)
                .enableConnectProtocol(true)
                .enableH3Datagram(true);
        settings.put(ENABLE_WEBTRANSPORT, 1L);
        ChannelInitializer<QuicStreamChannel> requests = new ChannelInitializer<>() {
            @Override
            protected void initChannel(QuicStreamChannel stream) {
                stream.pipeline().addLast(new SessionStream(connection));
            }
        };
        channel.pipeline()
                .addLast(
                        connection,
                        new Http3ServerConnectionHandler(
                                requests, null, null, new DefaultHttp3SettingsFrame(settings), true, known),
                        CloseOnError.INSTANCE);
    }

    /** Opens the session if the request is in order and there is room. */
    HttpResponseStatus open(Http3Headers request) {
        String path = Objects.toString(request.path(), "");
        if (!"CONNECT".equals(text(request.method()))
                || !"webtransport".equals(text(request.protocol()))
                || !(path.equals(PATH) || path.startsWith(PATH + "?"))) {
            return HttpResponseStatus.NOT_FOUND;
        }
        if (!port.origins().allows(text(request.get("origin")), text(request.authority()))) {
            return HttpResponseStatus.FORBIDDEN;
        }
        Link opened = port.links().open(client, this);
        if (opened == null) {
            return HttpResponseStatus.SERVICE_UNAVAILABLE;
        }
        link = opened;
        place.release();
        channel.closeFuture().addListener(closed -> opened.broke());
        return HttpResponseStatus.OK;
    }

    void end(boolean isOnPurpose) {
        if (link != null && isOnPurpose) {
            link.left();
        } else if (link != null) {
            link.broke();
        }
        // Netty may be in the middle of reading from this connection.
        channel.eventLoop().execute(this::hangUp);
    }

    @Override
    public void write(ByteBuffer packet) {
        if (channel.isActive() && channel.parent().isWritable()) {
            channel.writeAndFlush(channel.alloc()
                    .directBuffer(1 + packet.remaining())
                    .writeByte(SESSION)
                    .writeBytes(packet));
        }
    }

    @Override
    public void hangUp() {
        channel.close(true, Http3ErrorCode.H3_NO_ERROR.code(), Unpooled.EMPTY_BUFFER);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf datagram) {
            try {
                if (link != null && link.admitFrame() && VarInts.read(datagram) == SESSION) {
                    link.received(datagram);
                }
            } finally {
                datagram.release();
            }
            return;
        }
        if (message instanceof QuicStreamChannel stream
                && (++streams > MAX_STREAMS
                        || (stream.type() == QuicStreamType.BIDIRECTIONAL && stream.streamId() != 0))) {
            end(false);
        }
        context.fireChannelRead(message);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicConnectionCloseEvent close) {
            end(isOnPurpose(close));
        }
        context.fireUserEventTriggered(event);
    }

    /** A browser's QUIC stack also closes with no error when it gives a path up, but not in the application's name. */
    private static boolean isOnPurpose(QuicConnectionCloseEvent close) {
        return close.isApplicationClose() && (close.error() == 0 || close.error() == Http3ErrorCode.H3_NO_ERROR.code());
    }

    private static @Nullable String text(@Nullable CharSequence header) {
        return header == null ? null : header.toString();
    }
}
