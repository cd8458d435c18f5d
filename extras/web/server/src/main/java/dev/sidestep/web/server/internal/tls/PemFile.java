package dev.sidestep.web.server.internal.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidestep.netcode.transport.TransportException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** The text of a PEM file. Whatever is wrong with it is a {@link TransportException} of one line that quotes none of it. */
record PemFile(Path path, String text) {
    private static final int MAX_BYTES = 1 << 20;

    static PemFile read(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return new PemFile(path, new String(in.readNBytes(MAX_BYTES), ISO_8859_1));
        } catch (NoSuchFileException e) {
            throw new TransportException(path + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new TransportException(path + ": permission denied", e);
        } catch (IOException e) {
            throw new TransportException(path + ": cannot be read: " + e.getMessage(), e);
        }
    }

    /** At least one. */
    List<X509Certificate> certificates() {
        List<X509Certificate> chain = new ArrayList<>();
        for (Object block : blocks()) {
            if (block instanceof X509CertificateHolder holder) {
                try {
                    chain.add(new JcaX509CertificateConverter().getCertificate(holder));
                } catch (GeneralSecurityException e) {
                    throw failure("holds a damaged certificate", e);
                }
            }
        }
        if (chain.isEmpty()) {
            throw failure("holds no certificate in PEM form");
        }
        return chain;
    }

    /** The first private key, which must be that of the certificate. */
    PrivateKey keyOf(X509Certificate certificate, Path certificateFile) {
        try {
            PrivateKey key = new JcaPEMKeyConverter().getPrivateKey(keyInfo());
            if (!signsFor(key, certificate)) {
                throw failure("is not the key of the first certificate in " + certificateFile);
            }
            return key;
        } catch (IOException | GeneralSecurityException e) {
            throw failure("holds a key that is damaged, or of a kind that this JVM lacks", e);
        }
    }

    TransportException failure(String problem, Exception cause) {
        return new TransportException(path + ": " + problem, cause);
    }

    @Override
    public String toString() {
        return path.toString();
    }

    private TransportException failure(String problem) {
        return failure(problem, new GeneralSecurityException(problem));
    }

    private PrivateKeyInfo keyInfo() {
        for (Object block : blocks()) {
            if (block instanceof PrivateKeyInfo info) {
                return info;
            } else if (block instanceof PEMKeyPair pair) {
                return pair.getPrivateKeyInfo();
            } else if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                throw failure("holds an encrypted key; decrypt it with openssl pkey");
            }
        }
        throw failure("holds no private key in PEM form");
    }

    private boolean signsFor(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC", "ECDSA" -> "SHA256withECDSA";
                    default -> throw failure("holds an " + key.getAlgorithm() + " key, and browsers need RSA or ECDSA");
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            // The two are of different kinds or sizes.
            return false;
        }
    }

    private List<Object> blocks() {
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | RuntimeException e) {
            throw failure("is damaged, or is not a PEM file", e);
        }
        return blocks;
    }
}
