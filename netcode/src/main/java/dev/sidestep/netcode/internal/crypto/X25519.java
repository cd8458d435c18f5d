package dev.sidestep.netcode.internal.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.Objects;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** The JDK's X25519 on the raw little-endian keys of RFC 7748. The browser's build has a stand-in for this class. */
final class X25519 {
    private X25519() {}

    /** Before Java 22 the algorithm is in a module of its own, which {@code jdeps} does not find. */
    static void checkAvailable() {
        try {
            KeyAgreement.getInstance("X25519");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(
                    "this Java runtime lacks the module jdk.crypto.ec, whose X25519 every connection needs: add it"
                            + " to --add-modules",
                    e);
        }
    }

    static byte[] publicKey(byte[] privateKey) {
        return Objects.requireNonNull(multiply(privateKey, BigInteger.valueOf(9)));
    }

    /** The shared secret; null if the public key has small order, which would make the secret predictable. */
    static byte @Nullable [] agree(byte[] privateKey, byte[] publicKey) {
        byte[] bigEndian = new byte[publicKey.length];
        for (int i = 0; i < publicKey.length; i++) {
            bigEndian[i] = publicKey[publicKey.length - 1 - i];
        }
        bigEndian[0] &= 0x7F;
        return multiply(privateKey, new BigInteger(1, bigEndian));
    }

    private static byte @Nullable [] multiply(byte[] scalar, BigInteger point) {
        try {
            KeyFactory keys = KeyFactory.getInstance("X25519");
            KeyAgreement agreement = KeyAgreement.getInstance("X25519");
            agreement.init(keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, scalar)));
            agreement.doPhase(keys.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, point)), true);
            return agreement.generateSecret();
        } catch (InvalidKeyException e) {
            return null;
        } catch (GeneralSecurityException e) {
            throw new BrokenCryptography(e);
        }
    }
}
