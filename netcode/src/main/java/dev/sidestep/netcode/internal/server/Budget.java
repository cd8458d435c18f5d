package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.session.Session;

/** A client's bytes for snapshots. One that has to go over is paid for by those that follow, or by skipping them. */
final class Budget {
    private double balanceBytes;

    /** Adds a frame's share, and returns whether a snapshot may be sent. Nothing is saved up, so there is no burst. */
    boolean beginFrame(double shareBytes) {
        balanceBytes = Math.min(0, balanceBytes) + shareBytes;
        return balanceBytes > 0;
    }

    /** The payload that this frame can afford. It may be negative. */
    int payloadBits() {
        return (int) Math.min(Link.MAX_PACKET_BITS, Math.floor(balanceBytes - Session.OVERHEAD_BYTES) * Byte.SIZE);
    }

    void spend(int payloadBytes) {
        balanceBytes -= payloadBytes + Session.OVERHEAD_BYTES;
    }
}
