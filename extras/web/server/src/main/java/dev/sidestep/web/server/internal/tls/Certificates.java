package dev.sidestep.web.server.internal.tls;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.ssl.SslContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server shows to new connections. One thread refreshes it while another reads it. Open connections keep theirs. */
public interface Certificates {
    /** For plain WebSocket alone. */
    Certificates NONE = new Certificates() {};

    /** Null if TCP is plain. */
    default @Nullable SslContext forTcp() {
        return null;
    }

    /** Null if there is no WebTransport. */
    default @Nullable QuicSslContext forQuic() {
        return null;
    }

    /** The SHA-256 hashes, in hex, by which a page knows a certificate that no authority has signed. */
    default List<String> hashes() {
        return List.of();
    }

    /** Takes up a newer certificate if one is due. It may block, and does not throw. */
    default void refresh() {}
}
