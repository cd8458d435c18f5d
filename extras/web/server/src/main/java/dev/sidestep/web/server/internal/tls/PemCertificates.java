package dev.sidestep.web.server.internal.tls;

import dev.sidestep.netcode.transport.TransportException;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A certificate from PEM files. When they change it is replaced, but only by one that works. */
public final class PemCertificates implements Certificates {
    /** Where the files are. They may be one file. */
    public record Source(Path chain, Path key) {}

    private record Loaded(
            PemFile chain,
            PemFile key,
            SslContext tcp,
            @Nullable QuicSslContext quic,
            Instant expiry) {}

    private final Source source;
    private final boolean hasQuic;
    private final InstantSource clock;
    private volatile Loaded loaded;
    private @Nullable String lastWarning;

    /** Throws a {@link TransportException} if the files cannot be used. */
    public PemCertificates(Source source, boolean hasQuic, InstantSource clock) {
        this.source = source;
        this.hasQuic = hasQuic;
        this.clock = clock;
        loaded = load(PemFile.read(source.chain()), PemFile.read(source.key()), hasQuic);
        warnOnce(expiryWarning());
    }

    @Override
    public SslContext forTcp() {
        return loaded.tcp();
    }

    @Override
    public @Nullable QuicSslContext forQuic() {
        return loaded.quic();
    }

    @Override
    public void refresh() {
        try {
            PemFile chain = PemFile.read(source.chain());
            PemFile key = PemFile.read(source.key());
            if (!chain.equals(loaded.chain()) || !key.equals(loaded.key())) {
                loaded = load(chain, key, hasQuic);
                LoggerFactory.getLogger(PemCertificates.class)
                        .info("Took up the new certificate in {}", source.chain());
            }
            warnOnce(expiryWarning());
        } catch (TransportException e) {
            warnOnce("Keeping the old certificate: " + e.getMessage());
        }
    }

    private @Nullable String expiryWarning() {
        return clock.instant().isAfter(loaded.expiry())
                ? "The certificate in " + source.chain() + " expired at " + loaded.expiry() + ", so browsers refuse it"
                : null;
    }

    private void warnOnce(@Nullable String warning) {
        if (warning != null && !Objects.equals(warning, lastWarning)) {
            LoggerFactory.getLogger(PemCertificates.class).warn(warning);
        }
        lastWarning = warning;
    }

    private static Loaded load(PemFile chain, PemFile key, boolean hasQuic) {
        var certificates = chain.certificates();
        Identity identity = new Identity(key.keyOf(certificates.get(0), chain.path()), certificates);
        try {
            Instant expiry = identity.certificate().getNotAfter().toInstant();
            return new Loaded(chain, key, identity.forTcp(), hasQuic ? identity.forQuic() : null, expiry);
        } catch (IOException | RuntimeException e) {
            throw chain.failure("is not a usable chain; put the server's certificate first, and then each issuer", e);
        }
    }
}
