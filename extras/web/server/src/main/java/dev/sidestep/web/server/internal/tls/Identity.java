package dev.sidestep.web.server.internal.tls;

import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;

/** A private key and its certificate chain, the server's own certificate first. */
final class Identity {
    private static final int REMEMBERED_SESSIONS = 1024;

    private final PrivateKey key;
    private final X509Certificate[] chain;

    Identity(PrivateKey key, List<X509Certificate> chain) {
        this.key = key;
        this.chain = chain.toArray(new X509Certificate[0]);
    }

    X509Certificate certificate() {
        return chain[0];
    }

    SslContext forTcp() throws SSLException {
        return SslContextBuilder.forServer(key, chain)
                .sslProvider(SslProvider.JDK)
                .protocols("TLSv1.3")
                .sessionCacheSize(REMEMBERED_SESSIONS)
                .build();
    }

    QuicSslContext forQuic() {
        return QuicSslContextBuilder.forServer(key, null, chain)
                .applicationProtocols(Http3.supportedApplicationProtocols())
                .earlyData(false)
                .build();
    }
}
