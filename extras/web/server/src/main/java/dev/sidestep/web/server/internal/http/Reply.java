package dev.sidestep.web.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** An HTTP response. None quotes the request. */
final class Reply {
    private static final Pattern ACCEPTS_GZIP =
            Pattern.compile("(^|,)\\s*gzip\\s*(,|$|;\\s*q=(1|0\\.0*[1-9]))", Pattern.CASE_INSENSITIVE);

    final HttpResponse head;
    final byte[] body;

    private Reply(HttpResponseStatus status, String contentType, byte[] body) {
        this.head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
        this.body = body;
        with(HttpHeaderNames.CONTENT_TYPE, contentType)
                .with(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .with(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .with("x-content-type-options", "nosniff");
    }

    static Reply refusal(HttpResponseStatus status, String why) {
        return new Reply(status, "text/plain; charset=utf-8", (why + "\n").getBytes(UTF_8));
    }

    /** What a page needs to know before it dials. */
    static Reply description(OptionalInt webTransportPort, List<String> certificateHashes) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        webTransportPort.ifPresent(port -> json.add("\"webTransportPort\":" + port));
        if (!certificateHashes.isEmpty()) {
            json.add("\"certificateHashes\":[\"" + String.join("\",\"", certificateHashes) + "\"]");
        }
        return new Reply(
                HttpResponseStatus.OK, "application/json", json.toString().getBytes(UTF_8));
    }

    /** A browser may keep the file but must ask each time, so a page never runs stale code against a new server. */
    static Reply file(SiteFile file, HttpHeaders request) {
        boolean isKnown = request.get(HttpHeaderNames.IF_NONE_MATCH, "").contains(file.entityTag);
        boolean acceptsGzip = ACCEPTS_GZIP
                .matcher(request.get(HttpHeaderNames.ACCEPT_ENCODING, ""))
                .find();
        byte[] gzipped = acceptsGzip ? file.gzipped : null;
        Reply reply = new Reply(
                        isKnown ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK,
                        file.contentType,
                        gzipped != null ? gzipped : file.content)
                .with(HttpHeaderNames.CACHE_CONTROL, "no-cache")
                .with(HttpHeaderNames.ETAG, file.entityTag)
                .with(HttpHeaderNames.VARY, "Accept-Encoding")
                .with("x-uncompressed-length", file.content.length);
        return gzipped != null ? reply.with(HttpHeaderNames.CONTENT_ENCODING, "gzip") : reply;
    }

    Reply with(CharSequence header, Object value) {
        head.headers().set(header, value);
        return this;
    }

    boolean hasBody() {
        return body.length > 0 && !head.status().equals(HttpResponseStatus.NOT_MODIFIED);
    }
}
