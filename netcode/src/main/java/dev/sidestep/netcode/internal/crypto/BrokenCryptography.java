package dev.sidestep.netcode.internal.crypto;

import java.security.GeneralSecurityException;

/** Every Java platform has the algorithms that we use, so a failure of one is a broken installation. */
final class BrokenCryptography extends IllegalStateException {
    private static final long serialVersionUID = 1;

    BrokenCryptography(GeneralSecurityException cause) {
        super("this Java runtime's cryptography failed: " + cause.getMessage(), cause);
    }
}
