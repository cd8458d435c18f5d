package dev.sidestep.web.server;

import java.io.Writer;
import java.math.BigInteger;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate for 127.0.0.1 and its key, in files. */
record Pem(Path chain, Path key, X509Certificate certificate) {
    /** An EC key is written as PKCS #8, and an RSA key in the older form of PKCS #1. */
    static Pem write(Path folder, String algorithm) throws Exception {
        boolean isRsa = algorithm.equals("RSA");
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(isRsa ? 2048 : 256);
        KeyPair keys = generator.generateKeyPair();
        X500Principal name = new X500Principal("CN=Test");
        Instant now = Instant.now();
        X509Certificate certificate = new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                name,
                                BigInteger.ONE,
                                Date.from(now.minusSeconds(60)),
                                Date.from(now.plusSeconds(3600)),
                                name,
                                keys.getPublic())
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                        .build(new JcaContentSignerBuilder(isRsa ? "SHA256withRSA" : "SHA256withECDSA")
                                .build(keys.getPrivate())));
        Files.createDirectories(folder);
        Pem pem = new Pem(folder.resolve("chain.pem"), folder.resolve("key.pem"), certificate);
        write(pem.chain, certificate);
        write(pem.key, isRsa ? keys.getPrivate() : new JcaPKCS8Generator(keys.getPrivate(), null));
        return pem;
    }

    String hash() throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    }

    /** A client that trusts this certificate alone. */
    HttpClient client() throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("server", certificate);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return Rig.newClient().sslContext(tls).build();
    }

    private static void write(Path file, Object block) throws Exception {
        try (Writer text = Files.newBufferedWriter(file);
                JcaPEMWriter out = new JcaPEMWriter(text)) {
            out.writeObject(block);
        }
    }
}
