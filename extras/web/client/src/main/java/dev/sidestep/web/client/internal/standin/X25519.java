package dev.sidestep.web.client.internal.standin;

import static org.bouncycastle.math.ec.rfc7748.X25519.POINT_SIZE;
import static org.bouncycastle.math.ec.rfc7748.X25519.calculateAgreement;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands in for the library's, on Bouncy Castle. */
final class X25519 {
    private X25519() {}

    static void checkAvailable() {}

    /** Bouncy Castle's own way is faster, but would add all of Ed25519 to the download. */
    static byte[] publicKey(byte[] privateKey) {
        byte[] basePoint = new byte[POINT_SIZE];
        basePoint[0] = 9;
        return Objects.requireNonNull(agree(privateKey, basePoint));
    }

    static byte @Nullable [] agree(byte[] privateKey, byte[] publicKey) {
        byte[] secret = new byte[POINT_SIZE];
        return calculateAgreement(privateKey, 0, publicKey, 0, secret, 0) ? secret : null;
    }
}
