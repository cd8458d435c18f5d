package dev.sidestep.web.server.internal.tls;

import io.netty.handler.codec.quic.QuicSslContext;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.CertIOException;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * Certificates for WebTransport that a page accepts by their hash. Browsers demand P-256 and a life of at most two weeks.
 * A successor's hash is published an hour before it is used, so a page that has just asked never holds a stale list.
 */
public final class SelfMadeCertificates implements Certificates {
    /** Allows for a player's clock that is slow. */
    private static final Duration BACKDATING = Duration.ofDays(1);

    private static final Duration VALID_FOR = Duration.ofDays(10);
    private static final Duration RENEWED_AFTER = Duration.ofDays(5);
    private static final Duration NOTICE = Duration.ofHours(1);
    private static final X500Principal NAME = new X500Principal("CN=Sidestep");
    private static final SecureRandom SERIAL_NUMBERS = new SecureRandom();

    private record Made(QuicSslContext context, String hash, Instant at) {}

    private final InstantSource clock;

    /** The one in use, and then its successor if there is one yet. */
    private volatile List<Made> published;

    public SelfMadeCertificates(InstantSource clock) {
        this.clock = clock;
        published = List.of(make(clock.instant()));
    }

    @Override
    public QuicSslContext forQuic() {
        return published.get(0).context();
    }

    @Override
    public List<String> hashes() {
        return published.stream().map(Made::hash).toList();
    }

    @Override
    public void refresh() {
        Instant now = clock.instant();
        List<Made> before = published;
        Made current = before.get(0);
        if (now.isBefore(current.at().minus(BACKDATING))
                || now.isAfter(current.at().plus(VALID_FOR))) {
            // The machine has slept, or its clock was set.
            published = List.of(make(now));
        } else if (before.size() == 1 && now.isAfter(current.at().plus(RENEWED_AFTER))) {
            published = List.of(current, make(now));
        } else if (before.size() == 2 && now.isAfter(before.get(1).at().plus(NOTICE))) {
            published = List.of(before.get(1));
        }
    }

    private static Made make(Instant now) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            JcaX509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                    NAME,
                    new BigInteger(Long.SIZE, SERIAL_NUMBERS).add(BigInteger.ONE),
                    Date.from(now.minus(BACKDATING)),
                    Date.from(now.plus(VALID_FOR)),
                    NAME,
                    keys.getPublic());
            // Chromium refuses a certificate that has no extension.
            builder.addExtension(
                    Extension.subjectAlternativeName,
                    false,
                    new GeneralNames(new GeneralName(GeneralName.dNSName, "localhost")));
            X509Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(
                            builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
            return new Made(
                    new Identity(keys.getPrivate(), List.of(certificate)).forQuic(),
                    HexFormat.of().formatHex(hash),
                    now);
        } catch (GeneralSecurityException | OperatorCreationException | CertIOException e) {
            throw new IllegalStateException("this JVM cannot make a P-256 certificate", e);
        }
    }
}
