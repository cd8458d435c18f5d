package dev.sidestep.netcode.transport;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One end of an unreliable packet link. Packets may be lost, repeated or reordered, but are never split or joined.
 * Sidestep encrypts and authenticates them, so a transport need not.
 *
 * <p>A game's own transport has {@link #send}, {@link #receive} and {@link #close}, and on a client {@link #serverPeer}.
 * One that wraps another passes every method on.
 *
 * <p>A peer is an immutable {@link SocketAddress} that Sidestep only compares, hashes and hands back; a transport may
 * define its own subclass. No method blocks, and all are called from one thread at a time. Times are nanoseconds on the
 * caller's monotonic clock.
 */
public interface Transport extends AutoCloseable {
    /** The packet size that every transport must carry, and that no version of Sidestep exceeds. */
    int MAX_PACKET_BYTES = 1200;

    /**
     * Sends the remaining bytes of {@code packet}, at most {@link #MAX_PACKET_BYTES}. The buffer may be reused at once;
     * its position is unspecified.
     *
     * @return false if it was dropped here, as for a full queue or a closed transport. True does not promise arrival
     */
    boolean send(SocketAddress peer, ByteBuffer packet, long nowNs);

    /**
     * Puts the next packet into {@code into}, advancing its position and cutting off what does not fit.
     *
     * @return the sender, or null if nothing waits or this transport is closed. An {@code Optional} would allocate
     */
    @Nullable
    SocketAddress receive(ByteBuffer into, long nowNs);

    /** Releases the link. Closing twice does nothing. */
    @Override
    void close();

    /** The peer that a client's transport leads to. Empty on a server's, as by default. */
    default Optional<SocketAddress> serverPeer() {
        return Optional.empty();
    }

    /** Hears from a server, as it is built, how many clients it admits, so as to size buffers. By default it does nothing. */
    default void expectPeers(int count) {}

    /**
     * The next peer that has closed its link on purpose, as a browser does for a tab that is closed. A server ends that
     * peer's session at once as an ordinary leave, with no grace period. So never name a peer whose link only broke, or
     * whose close a stranger could forge. A peer is named once, after {@link #receive} has given its last packet.
     *
     * @return null if there is none, as by default
     */
    default @Nullable SocketAddress nextClosedPeer(long nowNs) {
        return null;
    }

    /** False once this transport has been closed or has failed, which ends its connections. By default it never is. */
    default boolean isOpen() {
        return true;
    }

    /**
     * Writes up to 32 bytes that tell this peer from all others, to bind a challenge to it. By default they are an IP
     * address and port, or the hash code of any other kind of peer: override this if such a peer can be forged.
     */
    default void writePeer(SocketAddress peer, ByteBuffer into) {
        if (peer instanceof InetSocketAddress socket && !socket.isUnresolved()) {
            into.put(socket.getAddress().getAddress()).putShort((short) socket.getPort());
        } else {
            into.putInt(peer.hashCode());
        }
    }

    /** The network address behind a peer, for a game that logs or bans by it. By default it is the peer itself. */
    default SocketAddress addressOf(SocketAddress peer) {
        return peer;
    }

    /**
     * A number shared by all peers that one party controls cheaply, for rate limits. By default it is the whole of an
     * IPv4 address, the /64 prefix of an IPv6 one, or the hash code of any other kind of peer.
     */
    default long hostOf(SocketAddress peer) {
        if (!(addressOf(peer) instanceof InetSocketAddress socket) || socket.isUnresolved()) {
            return peer.hashCode();
        }
        byte[] address = socket.getAddress().getAddress();
        long host = 0;
        for (int i = 0; i < Math.min(address.length, Long.BYTES); i++) {
            host = host << 8 | (address[i] & 0xFF);
        }
        return host;
    }

    /**
     * Fills {@code into} with key material, by default from a {@link java.security.SecureRandom}. Only a link that
     * never leaves the process may use a seed, so that a test can be repeated.
     */
    default void fillEntropy(byte[] into) {
        SystemEntropy.fill(into);
    }
}
