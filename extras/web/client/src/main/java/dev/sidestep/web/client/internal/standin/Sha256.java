package dev.sidestep.web.client.internal.standin;

import org.bouncycastle.crypto.digests.SHA256Digest;

/** Stands in for the library's, on Bouncy Castle. */
final class Sha256 {
    private final SHA256Digest digest = new SHA256Digest();

    Sha256 update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
        return this;
    }

    byte[] finish(byte[] into) {
        digest.doFinal(into, 0);
        return into;
    }
}
