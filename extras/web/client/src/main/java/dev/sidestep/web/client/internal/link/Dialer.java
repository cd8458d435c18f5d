package dev.sidestep.web.client.internal.link;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a link to the server open. It tries each route until one brings a packet, and starts over whenever a link that has
 * worked breaks or falls silent. The session outlives that, since the protocol lets a client change its address.
 */
public final class Dialer {
    /** A network that blocks UDP says nothing, so WebTransport gets only this long to open if there is another route. */
    static final long FALL_BACK_NS = 2_000_000_000L;

    /** TCP takes minutes to notice that the network has changed under it. */
    static final long SILENCE_NS = 4_000_000_000L;

    static final long REDIAL_NS = 1_000_000_000L;
    static final int MAX_WAITING_PACKETS = 1024;

    /** A longer time between polls means that the page stood still, and that what came meanwhile has yet to be handed over. */
    private static final long MAX_STEP_NS = 100_000_000L;

    private final Directory directory;
    private final Queue<byte[]> waiting = new ArrayDeque<>();
    private final Queue<Route> untried = new ArrayDeque<>();
    private @Nullable Attempt attempt;
    private @Nullable Route lastWorking;
    private @Nullable String failure;
    private boolean isClosed;

    /** Whether anything has been sent since the last lookup or packet. A client that has ended may still be polled, but sends nothing. */
    private boolean isWanted;

    private long patienceNs;
    private long lastPollNs;

    public Dialer(Directory directory) {
        this.directory = directory;
        lookUp();
    }

    /** Returns false if the packet was dropped, as it is while no link is open. */
    public boolean send(byte[] packet) {
        isWanted = true;
        return attempt != null && attempt.isOpen && attempt.link != null && attempt.link.send(packet);
    }

    /** The next packet that has come, if any. */
    public byte @Nullable [] poll(long nowNs) {
        patienceNs -= Math.max(0, Math.min(nowNs - lastPollNs, MAX_STEP_NS));
        lastPollNs = nowNs;
        if (patienceNs <= 0 && isOpen()) {
            if (attempt != null) {
                tryNextRoute();
            } else if (isWanted) {
                lookUp();
            }
        }
        return waiting.poll();
    }

    /** The route that last brought a packet. */
    public @Nullable Route lastWorking() {
        return lastWorking;
    }

    public @Nullable String failure() {
        return failure;
    }

    public boolean isOpen() {
        return !isClosed && failure == null;
    }

    public void close() {
        isClosed = true;
        waiting.clear();
        hangUp();
    }

    /** A slow answer still counts after the question has been repeated, unless a link is under way by then. */
    private void lookUp() {
        isWanted = false;
        patienceNs = SILENCE_NS;
        directory.lookUp(
                routes -> {
                    if (attempt == null && isOpen()) {
                        untried.addAll(routes);
                        tryNextRoute();
                    }
                },
                why -> {
                    if (attempt == null && isOpen()) {
                        fail(why);
                    }
                });
    }

    private void tryNextRoute() {
        hangUp();
        Route route = untried.poll();
        if (route == null) {
            fail("the server answers, but no connection to it could be made");
            return;
        }
        Attempt next = new Attempt(route);
        attempt = next;
        patienceNs = untried.isEmpty() ? 2 * SILENCE_NS : FALL_BACK_NS;
        try {
            next.link = route.opener().apply(next);
        } catch (RuntimeException refused) {
            // The page's security policy may forbid a route, and a browser may lack one of its options.
            tryNextRoute();
        }
    }

    /** Once a link has worked, it is the client's timeout that ends the attempts. */
    private void fail(String why) {
        failure = lastWorking == null ? why : null;
        patienceNs = REDIAL_NS;
    }

    private void hangUp() {
        Link link = attempt == null ? null : attempt.link;
        attempt = null;
        if (link != null) {
            link.close();
        }
    }

    private final class Attempt implements Link.Listener {
        private final Route route;
        private @Nullable Link link;
        private boolean isOpen;

        Attempt(Route route) {
            this.route = route;
        }

        @Override
        public void opened() {
            if (equals(attempt)) {
                isOpen = true;
                patienceNs = untried.isEmpty() ? SILENCE_NS : FALL_BACK_NS;
            }
        }

        @Override
        public void received(byte[] packet) {
            if (equals(attempt)) {
                lastWorking = route;
                isWanted = false;
                untried.clear();
                patienceNs = SILENCE_NS;
                if (waiting.size() == MAX_WAITING_PACKETS) {
                    waiting.remove();
                }
                waiting.add(packet);
            }
        }

        @Override
        public void broke() {
            if (equals(attempt)) {
                tryNextRoute();
            }
        }
    }
}
