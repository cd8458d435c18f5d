package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Who a session is. It stays the same across reconnects. */
public final class ClientIdentity {
    public final long clientId;
    final byte[] userData;

    /** A pre-shared key, then the id by which the server finds it. */
    public final byte[] ticket;

    public ClientIdentity(long clientId, byte[] userData, byte[] ticket) {
        this.clientId = clientId;
        this.userData = userData;
        this.ticket = ticket;
    }

    public byte[] ticketKey() {
        return Arrays.copyOf(ticket, NoiseHandshake.KEY_BYTES);
    }

    public long ticketId() {
        return ByteBuffer.wrap(ticket).getLong(NoiseHandshake.KEY_BYTES);
    }
}
