package dev.sidestep.netcode.internal.session;

import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The server's channels by route, with bounds on those that are only offered and on those that linger. */
final class Routes {
    static final int MAX_OFFERS = 4096;
    static final int MAX_LINGERING = 4096;
    static final long LIFETIME_NS = 10_000_000_000L;

    /** A finished key exchange, kept so that a repeated request gets the same answer at no cost. */
    static final class Offer {
        final Route route;
        final byte[] request;
        final byte[] response;
        private final SocketAddress peer;
        private final long madeNs;

        Offer(Route route, byte[] request, byte[] response, long nowNs) {
            this.route = route;
            this.request = request;
            this.response = response;
            this.peer = route.channel.peer;
            this.madeNs = nowNs;
        }
    }

    private final Int2ObjectHashMap<Route> byId = new Int2ObjectHashMap<>();
    private final Map<SocketAddress, Offer> offersByPeer = new HashMap<>();
    private final ArrayDeque<Offer> offers = new ArrayDeque<>();
    private final ArrayDeque<Route> lingering = new ArrayDeque<>();

    @Nullable
    Route find(int id) {
        return byId.get(id);
    }

    @Nullable
    Offer latestOfferTo(SocketAddress peer) {
        return offersByPeer.get(peer);
    }

    /** Adds an offer, in place of the oldest when there are too many. */
    void add(Offer offer) {
        if (offers.size() == MAX_OFFERS) {
            dropOldestOffer();
        }
        offers.addLast(offer);
        offersByPeer.put(offer.peer, offer);
        byId.put(offer.route.channel.route, offer.route);
    }

    /** Keeps the channel only to recognise its late packets and to repeat why it ended. */
    void retire(int id, Farewell farewell, long nowNs) {
        Route route = Objects.requireNonNull(find(id));
        route.session = null;
        route.farewell = farewell;
        route.retiredNs = nowNs;
        route.channel.counters = new TrafficCounters();
        if (lingering.size() == MAX_LINGERING) {
            byId.remove(lingering.removeFirst().channel.route);
        }
        lingering.addLast(route);
    }

    void expire(long nowNs) {
        while (!offers.isEmpty() && nowNs - offers.getFirst().madeNs >= LIFETIME_NS) {
            dropOldestOffer();
        }
        while (!lingering.isEmpty() && nowNs - lingering.getFirst().retiredNs >= LIFETIME_NS) {
            byId.remove(lingering.removeFirst().channel.route);
        }
    }

    private void dropOldestOffer() {
        Offer offer = offers.removeFirst();
        offersByPeer.remove(offer.peer, offer);
        if (offer.route.isOffered()) {
            byId.remove(offer.route.channel.route);
        }
    }
}
