package dev.sidestep.web.server.internal.quic;

import dev.sidestep.web.server.internal.link.CloseOnError;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicStreamChannel;

/** The request that opens a WebTransport session, and then the capsules on its stream, of which only the close matters. */
final class SessionStream extends SimpleChannelInboundHandler<Object> {
    private static final long CLOSE_SESSION = 0x2843;

    /** For the life of the session. The longest close is half of it. */
    private static final int MAX_CAPSULE_BYTES = 2048;

    private final WebTransportConnection connection;
    private final ByteBuf capsules =
            Unpooled.wrappedBuffer(new byte[MAX_CAPSULE_BYTES]).clear();
    private boolean isAnswered;
    private boolean isOpen;

    SessionStream(WebTransportConnection connection) {
        this.connection = connection;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http3HeadersFrame request && !isAnswered) {
            answer(context, request);
        } else if (frame instanceof Http3DataFrame data && data.content().readableBytes() <= capsules.writableBytes()) {
            capsules.writeBytes(data.content());
            readCapsules();
        } else if (frame instanceof Http3DataFrame) {
            connection.end(false);
        }
    }

    /** To finish the stream is the same as to close with code 0. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent && isOpen) {
            connection.end(true);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        CloseOnError.note(cause);
        connection.end(false);
    }

    /** After a refusal the connection is left to its deadline, so that the answer arrives. */
    private void answer(ChannelHandlerContext context, Http3HeadersFrame request) {
        isAnswered = true;
        boolean isFirstStream = ((QuicStreamChannel) context.channel()).streamId() == 0;
        HttpResponseStatus status = isFirstStream ? connection.open(request.headers()) : HttpResponseStatus.BAD_REQUEST;
        isOpen = status.equals(HttpResponseStatus.OK);
        Http3HeadersFrame response = new DefaultHttp3HeadersFrame();
        response.headers().status(status.codeAsText()).add("sec-webtransport-http3-draft", "draft02");
        context.writeAndFlush(response);
    }

    /** A page closes with a code other than 0 when it means to come back. */
    private void readCapsules() {
        while (true) {
            int start = capsules.readerIndex();
            long type = VarInts.read(capsules);
            long length = type == VarInts.INCOMPLETE ? VarInts.INCOMPLETE : VarInts.read(capsules);
            if (length == VarInts.INCOMPLETE || length > capsules.readableBytes()) {
                capsules.readerIndex(start);
                return;
            }
            ByteBuf body = capsules.readSlice((int) length);
            if (type == CLOSE_SESSION) {
                connection.end(length >= Integer.BYTES && body.readInt() == 0);
            }
        }
    }
}
