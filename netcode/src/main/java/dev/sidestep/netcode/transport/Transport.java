package dev.sidestep.netcode.transport;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of an unreliable packet link. Packets may be lost, repeated or reordered, but are never split or joined.
 *
 * <p>A peer is an opaque, immutable {@link SocketAddress} that callers only compare, hash and hand back; a transport
 * may define its own subclass. No method blocks, and all are called from one thread at a time. Times are nanoseconds
 * on the caller's monotonic clock.
 */
public interface Transport extends AutoCloseable {
    /** The packet size that every transport must carry, and that Sidestep never exceeds. */
    int MAX_PACKET_BYTES = 1200;

    /** The most that {@link #writePeer} may write. */
    int MAX_PEER_BYTES = 32;

    /** What became of a packet handed to {@link #send}. */
    enum SendResult {
        /** On its way, which does not promise that it arrives. */
        SENT,
        /** Dropped because the outgoing queue is full; a later packet may fit. */
        BACK_PRESSURED,
        /** Dropped because there is no route to the peer at present. */
        UNREACHABLE,
        /** Dropped because this transport is closed. */
        CLOSED
    }

    /** The largest packet that {@link #send} takes: at least {@link #MAX_PACKET_BYTES}. */
    default int maxPacketBytes() {
        return MAX_PACKET_BYTES;
    }

    /**
     * Sends the remaining bytes of {@code packet}. The buffer may be reused at once; its position is unspecified.
     *
     * @throws IllegalArgumentException if the packet is larger than {@link #maxPacketBytes}
     */
    SendResult send(SocketAddress peer, ByteBuffer packet, long nowNs);

    /**
     * Puts the next packet into {@code into}, advancing its position and cutting off what does not fit.
     *
     * @return the sender, or null if nothing waits or this transport is closed
     */
    @Nullable
    SocketAddress receive(ByteBuffer into, long nowNs);

    /** The peer that a client's transport leads to; null on a server's transport. */
    @Nullable
    SocketAddress serverPeer();

    /** Writes up to {@link #MAX_PEER_BYTES} that tell this peer from all others, to bind a challenge to it. */
    void writePeer(SocketAddress peer, ByteBuffer into);

    /** A number shared by all peers that one party controls cheaply, such as a machine's ports, for rate limits. */
    long hostOf(SocketAddress peer);

    /** Fills {@code into} with key material. It must be unpredictable on any link that leaves the process. */
    void fillEntropy(byte[] into);

    /** False once this transport has been closed, by its owner or by a failure. */
    boolean isOpen();

    /** Releases the link. Closing twice does nothing. */
    @Override
    void close();
}
