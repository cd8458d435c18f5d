package dev.sidestep.web.client.internal.link;

import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.browser.TimerHandler;
import org.teavm.jso.typedarrays.Int8Array;

/** Each packet is one datagram. TeaVM has no classes for WebTransport, so the calls are in JavaScript. */
final class WebTransportLink implements Link {
    @JSFunctor
    interface Receiver extends JSObject {
        void accept(Int8Array datagram);
    }

    private final JSObject session;
    private final JSObject writer;

    /** @param certificateHashes SHA-256 in hex, for a certificate that no authority has signed */
    WebTransportLink(String url, String[] certificateHashes, Listener listener) {
        session = open(url, certificateHashes);
        writer = writerOf(session);
        listen(session, listener::opened, datagram -> listener.received(datagram.copyToJavaArray()), listener::broke);
    }

    /** A page has it only if it is secure: on HTTPS, or on this machine. */
    @JSBody(script = "return typeof WebTransport !== 'undefined';")
    static native boolean isSupported();

    @Override
    public boolean send(byte[] packet) {
        return write(writer, Int8Array.copyFromJavaArray(packet));
    }

    @Override
    public void close() {
        closeSoon(session, STILL_PLAYING);
    }

    @JSBody(
            params = {"url", "hashes"},
            script = """
            var trusted = hashes.map(function(hex) {
              var bytes = hex.match(/../g).map(function(pair) { return parseInt(pair, 16); });
              return {algorithm: 'sha-256', value: new Uint8Array(bytes)};
            });
            return new WebTransport(url, trusted.length ? {serverCertificateHashes: trusted} : {});""")
    private static native JSObject open(String url, String[] hashes);

    /** The browser drops what has waited too long to go out, and by default keeps only one datagram that has come in. */
    @JSBody(params = "session", script = """
            var datagrams = session.datagrams;
            datagrams.outgoingMaxAge = 250;
            datagrams.outgoingHighWaterMark = datagrams.outgoingMaxBufferedDatagrams = 64;
            datagrams.incomingHighWaterMark = datagrams.incomingMaxBufferedDatagrams = 1024;
            return (datagrams.createWritable ? datagrams.createWritable() : datagrams.writable).getWriter();""")
    private static native JSObject writerOf(JSObject session);

    @JSBody(
            params = {"session", "opened", "received", "broke"},
            script = """
            var reader = session.datagrams.readable.getReader();
            function readNext() {
              reader.read().then(function(next) {
                if (!next.done) {
                  received(new Int8Array(next.value));
                  readNext();
                }
              }, end);
            }
            function end() { broke(); }
            session.ready.then(function() { opened(); readNext(); }, end);
            session.closed.then(end, end);""")
    private static native void listen(JSObject session, TimerHandler opened, Receiver received, TimerHandler broke);

    /** A write fails only if the session has ended, which the listener hears of. */
    @JSBody(
            params = {"writer", "datagram"},
            script = """
            var hasRoom = writer.desiredSize > 0;
            if (hasRoom) {
              writer.write(datagram).then(null, function() {});
            }
            return hasRoom;""")
    private static native boolean write(JSObject writer, Int8Array datagram);

    /** Closing at once would discard a goodbye that was just written. */
    @JSBody(
            params = {"session", "code"},
            script = "setTimeout(function() { session.close({closeCode: code}); }, 250);")
    private static native void closeSoon(JSObject session, int code);
}
