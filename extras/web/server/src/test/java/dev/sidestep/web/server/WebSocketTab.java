package dev.sidestep.web.server;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletionStage;

final class WebSocketTab extends Tab implements WebSocket.Listener {
    final WebSocket socket;

    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    WebSocketTab(HttpClient http, WebServer server, String... headerAndValue) {
        WebSocket.Builder builder = http.newWebSocketBuilder();
        if (headerAndValue.length > 0) {
            builder.header(headerAndValue[0], headerAndValue[1]);
        }
        URI url = URI.create(server.url().toString().replace("http", "ws") + "sidestep/websocket");
        socket = builder.buildAsync(url, this).join();
    }

    @Override
    void write(byte[] packet) {
        socket.sendBinary(ByteBuffer.wrap(packet), true)
                .exceptionally(gone -> socket)
                .join();
    }

    @Override
    void hangUp(boolean isLeaving) {
        socket.sendClose(isLeaving ? 1001 : 4000, "").join();
    }

    @Override
    public void close() {
        socket.abort();
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean isLast) {
        while (data.hasRemaining()) {
            message.write(data.get());
        }
        if (isLast) {
            arrived.add(message.toByteArray());
            message.reset();
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        closed.complete(null);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closed.complete(null);
    }
}
