package dev.sidestep.web.server.internal.link;

import io.netty.channel.Channel;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The connections of one port that are not yet game connections. Each has a deadline. When there are too many, the one
 * that has been quiet for longest makes way, so that holding places keeps nobody out. Used on the sockets' thread.
 */
public final class Handshakes {
    private static final long SECOND_NS = 1_000_000_000L;

    /** One connection's place. */
    public final class Place {
        private final Channel channel;
        private final long host;
        private final Deadline deadline;

        private Place(Channel channel, long host) {
            this.channel = channel;
            this.host = host;
            deadline = new Deadline(loop, timeout, this::evict);
        }

        /** Gives the connection its full time again. */
        public void progressed() {
            if (places.remove(this)) {
                places.add(this);
                deadline.postpone(timeout);
            }
        }

        /** The connection has closed, or has become a game connection. */
        public void release() {
            if (places.remove(this)) {
                placesByHost.remove(host);
                deadline.cancel();
            }
        }

        private void evict() {
            release();
            channel.close();
        }
    }

    private final EventExecutor loop;
    private final int maxPlaces;
    private final int maxPlacesPerHost;
    private final Duration timeout;
    private final Set<Place> places = new LinkedHashSet<>();
    private final HostCounts placesByHost = new HostCounts();
    private final HostCounts arrivalsThisSecond = new HostCounts();
    private long secondStartNs;

    public Handshakes(EventExecutor loop, int maxPlaces, int maxPlacesPerHost, Duration timeout) {
        this.loop = loop;
        this.maxPlaces = maxPlaces;
        this.maxPlacesPerHost = maxPlacesPerHost;
        this.timeout = timeout;
        secondStartNs = loop.ticker().nanoTime();
    }

    /** A host may hold only so many places, and take twice as many in a second, since each can cost a signature. */
    public boolean hasRoomFor(long host) {
        forgetOldArrivals();
        return placesByHost.of(host) < maxPlacesPerHost && arrivalsThisSecond.of(host) < 2 * maxPlacesPerHost;
    }

    public Place enter(Channel channel, long host) {
        if (places.size() == maxPlaces) {
            places.iterator().next().evict();
        }
        Place place = new Place(channel, host);
        places.add(place);
        placesByHost.add(host);
        forgetOldArrivals();
        arrivalsThisSecond.add(host);
        channel.closeFuture().addListener(closed -> place.release());
        return place;
    }

    private void forgetOldArrivals() {
        long nowNs = loop.ticker().nanoTime();
        if (nowNs - secondStartNs >= SECOND_NS) {
            secondStartNs = nowNs;
            arrivalsThisSecond.clear();
        }
    }
}
