package dev.sidestep.netcode.transport;

import java.security.SecureRandom;

/** The system's secure random source. One serves all transports, since making it can take longer than a handshake. */
final class SystemEntropy {
    private static final SecureRandom SOURCE = new SecureRandom();

    private SystemEntropy() {}

    static void fill(byte[] into) {
        SOURCE.nextBytes(into);
    }
}
