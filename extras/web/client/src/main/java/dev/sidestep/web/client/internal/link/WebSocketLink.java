package dev.sidestep.web.client.internal.link;

import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.WebSocket;

/** Each packet is one binary message. */
final class WebSocketLink implements Link {
    /** Input that waits behind more than this would be too late, and later packets repeat it. */
    private static final int MAX_WAITING_BYTES = 16 * 1024;

    private final WebSocket socket;

    WebSocketLink(String url, Listener listener) {
        socket = new WebSocket(url);
        socket.setBinaryType("arraybuffer");
        socket.onOpen(event -> listener.opened());
        socket.onMessage(event -> listener.received(new Int8Array(event.getDataAsArray()).copyToJavaArray()));
        socket.onClose(event -> listener.broke());
    }

    @Override
    public boolean send(byte[] packet) {
        boolean hasRoom = socket.getBufferedAmount() < MAX_WAITING_BYTES;
        if (hasRoom) {
            socket.send(Int8Array.copyFromJavaArray(packet));
        }
        return hasRoom;
    }

    @Override
    public void close() {
        socket.close(STILL_PLAYING);
    }
}
