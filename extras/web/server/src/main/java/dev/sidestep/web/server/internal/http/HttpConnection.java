package dev.sidestep.web.server.internal.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import dev.sidestep.web.server.internal.link.CloseOnError;
import dev.sidestep.web.server.internal.link.Handshakes;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelProgressiveFuture;
import io.netty.channel.ChannelProgressiveFutureListener;
import io.netty.channel.ChannelProgressivePromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.stream.ChunkedStream;
import io.netty.util.NetUtil;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Answers one connection's requests, one at a time, until it closes or becomes a WebSocket. */
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
    private static final String DESCRIPTION_PATH = "/sidestep";
    private static final String WEBSOCKET_PATH = "/sidestep/websocket";

    private final HttpPort port;
    private final Handshakes.Place place;
    private final InetSocketAddress remote;
    private final boolean isProxy;
    private boolean isAnswering;

    HttpConnection(HttpPort port, Handshakes.Place place, InetSocketAddress remote, boolean isProxy) {
        this.port = port;
        this.place = place;
        this.remote = remote;
        this.isProxy = isProxy;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part instanceof HttpRequest request) {
            answer(context, request);
        }
    }

    private void answer(ChannelHandlerContext context, HttpRequest request) {
        if (isAnswering) {
            // No browser sends a request before it has the last answer, and to queue them would take memory.
            context.close();
            return;
        }
        isAnswering = true;
        String path = request.decoderResult().isSuccess() ? pathOf(request) : null;
        boolean isRead =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        if (path == null || (isRead && hasBody(request))) {
            send(context, request, Reply.refusal(BAD_REQUEST, "The request is malformed or too large."));
        } else if (!isRead) {
            send(
                    context,
                    request,
                    Reply.refusal(METHOD_NOT_ALLOWED, "Only GET and HEAD are served.")
                            .with(HttpHeaderNames.ALLOW, "GET, HEAD"));
        } else if (!isProxy && !port.origins().knowsHost(request.headers().get(HttpHeaderNames.HOST))) {
            send(
                    context,
                    request,
                    Reply.refusal(
                            FORBIDDEN,
                            "This server does not go by that name. Use its IP address, or have it list this origin."));
        } else if (path.equals(DESCRIPTION_PATH) || path.equals(WEBSOCKET_PATH)) {
            answerForGame(context, request, path.equals(WEBSOCKET_PATH));
        } else {
            port.chores().execute(() -> {
                Reply reply = fileAt(path, request);
                context.executor().execute(() -> send(context, request, reply));
            });
        }
    }

    private void answerForGame(ChannelHandlerContext context, HttpRequest request, boolean wantsWebSocket) {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (!port.origins().allows(origin, request.headers().get(HttpHeaderNames.HOST))) {
            send(context, request, Reply.refusal(FORBIDDEN, "This server does not list the page's origin."));
            return;
        }
        InetSocketAddress client = clientOf(request);
        Reply reply;
        if (!port.links().hasRoomFor(client)) {
            reply = Reply.refusal(SERVICE_UNAVAILABLE, "The server is full.");
        } else if (!wantsWebSocket) {
            int number = ((InetSocketAddress) context.channel().localAddress()).getPort();
            reply = Reply.description(
                    port.hasWebTransport() ? OptionalInt.of(number) : OptionalInt.empty(),
                    port.certificates().hashes());
        } else if (!WebSocketConnection.isAskedFor(request)) {
            reply = Reply.refusal(BAD_REQUEST, "This path takes a WebSocket of version 13.");
        } else {
            place.release();
            WebSocketConnection.upgrade(context, request, port.links(), client);
            return;
        }
        send(
                context,
                request,
                origin == null
                        ? reply
                        : reply.with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                                .with(HttpHeaderNames.VARY, "Origin"));
    }

    private Reply fileAt(String path, HttpRequest request) {
        try {
            SiteFile file = port.site().find(path);
            return file == null
                    ? Reply.refusal(NOT_FOUND, "There is no such file.")
                    : Reply.file(file, request.headers());
        } catch (IOException | RuntimeException e) {
            CloseOnError.note(e);
            return Reply.refusal(INTERNAL_SERVER_ERROR, "The file cannot be read.");
        }
    }

    /** A proxy appends the address that it saw. Whatever stands before that is the client's own claim. */
    private InetSocketAddress clientOf(HttpRequest request) {
        if (!isProxy) {
            return remote;
        }
        String hops = String.join(",", request.headers().getAll("x-forwarded-for"));
        InetAddress last = NetUtil.createInetAddressFromIpAddressString(
                hops.substring(hops.lastIndexOf(',') + 1).strip());
        return last == null ? remote : new InetSocketAddress(last, 0);
    }

    /** The body goes in pieces as the reader takes them, so a slow one holds no copy of the file. */
    private void send(ChannelHandlerContext context, HttpRequest request, Reply reply) {
        int status = reply.head.status().code();
        boolean staysOpen =
                HttpUtil.isKeepAlive(request) && (status < BAD_REQUEST.code() || status == NOT_FOUND.code());
        HttpUtil.setKeepAlive(reply.head.headers(), request.protocolVersion(), staysOpen);
        ChannelProgressivePromise sent = context.newProgressivePromise();
        sent.addListener(new ChannelProgressiveFutureListener() {
            @Override
            public void operationProgressed(ChannelProgressiveFuture future, long progress, long total) {
                place.progressed();
            }

            @Override
            public void operationComplete(ChannelProgressiveFuture future) {
                if (staysOpen && future.isSuccess()) {
                    isAnswering = false;
                    place.progressed();
                } else {
                    context.close();
                }
            }
        });
        context.write(reply.head);
        context.writeAndFlush(
                reply.hasBody() && !request.method().equals(HttpMethod.HEAD)
                        ? new HttpChunkedInput(new ChunkedStream(new ByteArrayInputStream(reply.body)))
                        : LastHttpContent.EMPTY_LAST_CONTENT,
                sent);
    }

    private static boolean hasBody(HttpRequest request) {
        return request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING)
                || HttpUtil.getContentLength(request, 0L) > 0;
    }

    /** Decoded, and without the query. Null if it is malformed. */
    private static @Nullable String pathOf(HttpRequest request) {
        String target = request.uri();
        int query = target.indexOf('?');
        try {
            return target.startsWith("/")
                    ? new URI("http://host" + (query < 0 ? target : target.substring(0, query))).getPath()
                    : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }
}
