package dev.sidestep.netcode.transport;

import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Lets one server listen on several transports, which it owns: UDP beside a web server, say, or two UDP sockets. Their
 * clients share the server's slots and cells, and each is answered on the transport that it came by.
 *
 * <p>The transports take turns of at most 16 packets, so a flood on one cannot starve another. Put the busiest first:
 * its peers are passed on as they are, and those of the others are wrapped, which allocates for a peer not seen lately.
 *
 * <p>If one of them closes or fails, a warning is logged, its clients time out, and the others play on. The whole is
 * open while any part is. An exception from a part is passed to the caller.
 */
public final class CombinedTransport implements Transport {
    private static final int MAX_PARTS = 16;
    private static final int TURN_PACKETS = 16;
    private static final int REMEMBERED_PEERS = 4096;

    /** A peer of any part but the first. Two parts may well have equal peers. */
    private static final class PartPeer extends SocketAddress {
        private static final long serialVersionUID = 1;

        final transient CombinedTransport owner;
        final int part;
        final SocketAddress peer;

        PartPeer(CombinedTransport owner, int part, SocketAddress peer) {
            this.owner = owner;
            this.part = part;
            this.peer = peer;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof PartPeer that
                    && owner.equals(that.owner)
                    && part == that.part
                    && peer.equals(that.peer);
        }

        @Override
        public int hashCode() {
            return 31 * peer.hashCode() + part;
        }

        @Override
        public String toString() {
            return peer.toString();
        }
    }

    private final Transport[] parts;
    private final boolean[] isKnownClosed;
    private final @Nullable PartPeer[] recentPeers = new PartPeer[REMEMBERED_PEERS];
    private int turn;
    private int packetsThisTurn;

    private CombinedTransport(Transport[] parts) {
        this.parts = parts;
        isKnownClosed = new boolean[parts.length];
    }

    /**
     * Combines up to 16 transports.
     *
     * @throws IllegalArgumentException if there is none, one is given twice, or one is a client's
     */
    public static CombinedTransport of(Transport... transports) {
        List<Transport> parts = List.of(transports);
        if (parts.isEmpty() || parts.size() > MAX_PARTS) {
            throw new IllegalArgumentException("give from 1 to " + MAX_PARTS + " transports, not " + parts.size());
        }
        for (Transport part : parts) {
            if (part.serverPeer().isPresent()) {
                throw new IllegalArgumentException(part + " is a client's transport; only a server's can be combined");
            }
            if (parts.indexOf(part) != parts.lastIndexOf(part)) {
                throw new IllegalArgumentException("the transport " + part + " is given twice");
            }
        }
        return new CombinedTransport(parts.toArray(new Transport[0]));
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        return parts[partOf(peer)].send(unwrap(peer), packet, nowNs);
    }

    @Override
    public @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        for (int asked = 0; asked < parts.length; asked++) {
            int part = turn;
            SocketAddress sender = parts[part].receive(into, nowNs);
            if (sender == null || ++packetsThisTurn == TURN_PACKETS) {
                turn = (turn + 1) % parts.length;
                packetsThisTurn = 0;
            }
            if (sender != null) {
                return wrap(part, sender);
            }
        }
        return null;
    }

    @Override
    public @Nullable SocketAddress nextClosedPeer(long nowNs) {
        for (int part = 0; part < parts.length; part++) {
            SocketAddress closedPeer = parts[part].nextClosedPeer(nowNs);
            if (closedPeer != null) {
                return wrap(part, closedPeer);
            }
        }
        return null;
    }

    /** Tells each part the whole count, since all clients may come by one. */
    @Override
    public void expectPeers(int count) {
        for (Transport part : parts) {
            part.expectPeers(count);
        }
    }

    /** Puts one byte before the part's own, so that a challenge answered on one part proves nothing on another. */
    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        int part = partOf(peer);
        parts[part].writePeer(unwrap(peer), into.put((byte) part));
    }

    @Override
    public SocketAddress addressOf(SocketAddress peer) {
        return parts[partOf(peer)].addressOf(unwrap(peer));
    }

    /** As the part says, so a host gains nothing by using several. */
    @Override
    public long hostOf(SocketAddress peer) {
        return parts[partOf(peer)].hostOf(unwrap(peer));
    }

    /** Mixes that of all parts, so the keys are secret unless every part is seeded. */
    @Override
    public void fillEntropy(byte[] into) {
        Arrays.fill(into, (byte) 0);
        byte[] share = new byte[into.length];
        for (Transport part : parts) {
            part.fillEntropy(share);
            for (int i = 0; i < into.length; i++) {
                into[i] = (byte) (into[i] + share[i]);
            }
        }
    }

    @Override
    public boolean isOpen() {
        boolean isAnyOpen = false;
        for (int part = 0; part < parts.length; part++) {
            if (parts[part].isOpen()) {
                isAnyOpen = true;
            } else if (!isKnownClosed[part]) {
                isKnownClosed[part] = true;
                LoggerFactory.getLogger(CombinedTransport.class)
                        .warn("The transport {} has closed, so its clients will time out", parts[part]);
            }
        }
        return isAnyOpen;
    }

    /** Closes every part, even if one throws. */
    @Override
    public void close() {
        Arrays.fill(isKnownClosed, true);
        closeFrom(0);
    }

    @Override
    public String toString() {
        return Arrays.stream(parts).map(Transport::toString).collect(Collectors.joining(" and "));
    }

    private void closeFrom(int part) {
        if (part < parts.length) {
            try {
                parts[part].close();
            } finally {
                closeFrom(part + 1);
            }
        }
    }

    private SocketAddress wrap(int part, SocketAddress peer) {
        if (part == 0) {
            return peer;
        }
        int place = Math.floorMod(31 * peer.hashCode() + part, REMEMBERED_PEERS);
        PartPeer recent = recentPeers[place];
        if (recent == null || recent.part != part || !recent.peer.equals(peer)) {
            recent = new PartPeer(this, part, peer);
            recentPeers[place] = recent;
        }
        return recent;
    }

    private int partOf(SocketAddress peer) {
        return peer instanceof PartPeer wrapped && equals(wrapped.owner) ? wrapped.part : 0;
    }

    private SocketAddress unwrap(SocketAddress peer) {
        return peer instanceof PartPeer wrapped && equals(wrapped.owner) ? wrapped.peer : peer;
    }
}
