package dev.sidestep.netcode.internal.session.handshake;

import dev.sidestep.netcode.internal.session.packet.CloseReason;
import dev.sidestep.netcode.internal.session.packet.TrafficCounters;
import java.util.ArrayDeque;
import java.util.Objects;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The server's routes by id. Those that are only offered, and those that linger after a close, are limited in number. */
public final class RouteTable {
    static final int MAX_OFFERS = 4096;
    static final int MAX_LINGERING = 4096;
    static final long LIFETIME_NS = 10_000_000_000L;

    /** A finished key exchange, kept so that a repeated request gets the same answer at no cost. */
    static final class Offer {
        final Route route;
        final byte[] request;
        final byte[] response;
        private final long cookie;
        private final long madeNs;

        Offer(Route route, long cookie, byte[] request, byte[] response, long nowNs) {
            this.route = route;
            this.request = request;
            this.response = response;
            this.cookie = cookie;
            this.madeNs = nowNs;
        }
    }

    private final Int2ObjectHashMap<Route> byId = new Int2ObjectHashMap<>();
    // Keyed by cookie, which is a secret hash of the peer: an attacker could choose addresses whose hash codes collide.
    private final Long2ObjectHashMap<Offer> offersByCookie = new Long2ObjectHashMap<>();
    private final ArrayDeque<Offer> offers = new ArrayDeque<>();
    private final ArrayDeque<Route> lingering = new ArrayDeque<>();

    public @Nullable Route find(int id) {
        return byId.get(id);
    }

    @Nullable
    Offer latestOfferFor(long cookie) {
        return offersByCookie.get(cookie);
    }

    /** Adds an offer, in place of the oldest when there are too many. */
    void add(Offer offer) {
        if (offers.size() == MAX_OFFERS) {
            dropOldestOffer();
        }
        offers.addLast(offer);
        offersByCookie.put(offer.cookie, offer);
        byId.put(offer.route.channel.route, offer.route);
    }

    /** Keeps the channel only to recognise its late packets and to repeat why it ended. */
    public void retire(int id, CloseReason closeReason, long nowNs) {
        Route route = Objects.requireNonNull(find(id));
        route.session = null;
        route.closeReason = closeReason;
        route.retiredNs = nowNs;
        route.channel.counters = new TrafficCounters();
        if (lingering.size() == MAX_LINGERING) {
            byId.remove(lingering.removeFirst().channel.route);
        }
        lingering.addLast(route);
    }

    public void expire(long nowNs) {
        while (!offers.isEmpty() && nowNs - offers.getFirst().madeNs >= LIFETIME_NS) {
            dropOldestOffer();
        }
        while (!lingering.isEmpty() && nowNs - lingering.getFirst().retiredNs >= LIFETIME_NS) {
            byId.remove(lingering.removeFirst().channel.route);
        }
    }

    private void dropOldestOffer() {
        Offer offer = offers.removeFirst();
        if (offer.equals(offersByCookie.get(offer.cookie))) {
            offersByCookie.remove(offer.cookie);
        }
        if (offer.route.isOffered()) {
            byId.remove(offer.route.channel.route);
        }
    }
}
