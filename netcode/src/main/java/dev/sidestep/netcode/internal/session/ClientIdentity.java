package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Who a session is. It stays the same across reconnects. */
final class ClientIdentity {
    final long clientId;
    final byte[] userData;

    /** A pre-shared key, then the id by which the server finds it. */
    final byte[] ticket;

    ClientIdentity(long clientId, byte[] userData, byte[] ticket) {
        this.clientId = clientId;
        this.userData = userData;
        this.ticket = ticket;
    }

    byte[] ticketKey() {
        return Arrays.copyOf(ticket, NoiseHandshake.KEY_BYTES);
    }

    long ticketId() {
        return ByteBuffer.wrap(ticket).getLong(NoiseHandshake.KEY_BYTES);
    }
}
