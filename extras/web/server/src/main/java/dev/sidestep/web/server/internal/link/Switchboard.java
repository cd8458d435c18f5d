package dev.sidestep.web.server.internal.link;

import dev.sidestep.netcode.transport.Transport;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The game connections, and the queues between the game's thread, which sees a {@link Transport}, and the sockets'
 * thread. Each link has its own queues, and links take turns, so one that floods loses only its own packets. The lock
 * is held just to copy one packet.
 */
public final class Switchboard implements Transport {
    /** In place of a cap on connections: follow the server's number of slots. */
    public static final int FOLLOWS_SERVER = 0;

    private static final int MIN_DEFAULT_LINKS = 256;

    private final EventExecutor loop;
    private final boolean followsServer;
    private final int maxLinksPerHost;
    private final Duration idleTimeout;
    private final Set<Link> links = new HashSet<>();
    private final HostCounts linksByHost = new HostCounts();

    /** A link is in these exactly while its inbound or outbound queue holds a packet. */
    private final ArrayDeque<Link> readable = new ArrayDeque<>();

    private final ArrayDeque<Link> writable = new ArrayDeque<>();
    private final ArrayDeque<Link> leavers = new ArrayDeque<>();
    private final ByteBuffer outgoing = ByteBuffer.allocate(MAX_PACKET_BYTES);
    private final Runnable writeTask = this::writeWaiting;
    private int maxLinks;
    private long lastNumber;
    private boolean isWriteScheduled;
    private boolean isClosed;

    public Switchboard(EventExecutor loop, int maxLinks, int maxLinksPerHost, Duration idleTimeout) {
        this.loop = loop;
        this.followsServer = maxLinks == FOLLOWS_SERVER;
        this.maxLinks = followsServer ? MIN_DEFAULT_LINKS : maxLinks;
        this.maxLinksPerHost = maxLinksPerHost;
        this.idleTimeout = idleTimeout;
    }

    public synchronized int size() {
        return links.size();
    }

    public synchronized boolean hasRoomFor(InetSocketAddress client) {
        return !isClosed && links.size() < maxLinks && linksByHost.of(hostOf(client)) < maxLinksPerHost;
    }

    /** Returns null if there is no room. Called on the sockets' thread. */
    public synchronized @Nullable Link open(InetSocketAddress client, Link.Wire wire) {
        if (!hasRoomFor(client)) {
            return null;
        }
        Link link = new Link(this, new WebPeer(++lastNumber, client), wire, loop, idleTimeout);
        link.peer.link = link;
        links.add(link);
        linksByHost.add(hostOf(client));
        return link;
    }

    /** Called on the sockets' thread. */
    public void hangUpAll() {
        List<Link> all;
        synchronized (this) {
            all = List.copyOf(links);
        }
        all.forEach(Link::hangUp);
    }

    @Override
    public boolean send(SocketAddress peer, ByteBuffer packet, long nowNs) {
        if (packet.remaining() > MAX_PACKET_BYTES) {
            throw new IllegalArgumentException(
                    "a packet of " + packet.remaining() + " bytes is above the limit of " + MAX_PACKET_BYTES);
        }
        synchronized (this) {
            Link link = peer instanceof WebPeer web ? web.link : null;
            if (isClosed || link == null || !enqueue(packet, link, link.outbound, writable)) {
                return false;
            }
            if (isWriteScheduled) {
                return true;
            }
            isWriteScheduled = true;
        }
        loop.execute(writeTask);
        return true;
    }

    @Override
    public synchronized @Nullable SocketAddress receive(ByteBuffer into, long nowNs) {
        Link link = isClosed ? null : readable.pollFirst();
        if (link == null) {
            return null;
        }
        dequeue(into, link, link.inbound, readable);
        return link.peer;
    }

    @Override
    public synchronized @Nullable SocketAddress nextClosedPeer(long nowNs) {
        Link next = leavers.peekFirst();
        return next == null || !next.inbound.isEmpty() ? null : leavers.removeFirst().peer;
    }

    /** Leaves room for each player to dial again before the old connection is known to be dead. */
    @Override
    public synchronized void expectPeers(int count) {
        if (followsServer) {
            maxLinks = Math.max(MIN_DEFAULT_LINKS, 2 * count);
        }
    }

    @Override
    public void writePeer(SocketAddress peer, ByteBuffer into) {
        into.putLong(peer instanceof WebPeer web ? web.number : 0);
    }

    @Override
    public SocketAddress addressOf(SocketAddress peer) {
        return peer instanceof WebPeer web ? web.address : peer;
    }

    @Override
    public synchronized boolean isOpen() {
        return !isClosed;
    }

    /** Takes no more packets or links. What waits to be sent still leaves. */
    @Override
    public synchronized void close() {
        isClosed = true;
    }

    /** Links that have ended wait here too, so their number needs a bound while the game does not poll. */
    synchronized void received(Link link, ByteBuffer packet) {
        if (readable.size() < 2 * maxLinks) {
            enqueue(packet, link, link.inbound, readable);
        }
    }

    synchronized void ended(Link link, boolean isOnPurpose) {
        links.remove(link);
        linksByHost.remove(hostOf(link.peer));
        link.peer.link = null;
        if (isOnPurpose && leavers.size() < 2 * maxLinks) {
            leavers.addLast(link);
        }
    }

    private void writeWaiting() {
        Link link;
        while ((link = nextOutgoing()) != null) {
            link.wire.write(outgoing.flip());
        }
    }

    private synchronized @Nullable Link nextOutgoing() {
        Link link = writable.pollFirst();
        if (link == null) {
            isWriteScheduled = false;
        } else {
            dequeue(outgoing.clear(), link, link.outbound, writable);
        }
        return link;
    }

    private static boolean enqueue(ByteBuffer packet, Link link, PacketQueue queue, ArrayDeque<Link> turns) {
        if (queue.isEmpty()) {
            turns.addLast(link);
        }
        return queue.offer(packet);
    }

    private static void dequeue(ByteBuffer into, Link link, PacketQueue queue, ArrayDeque<Link> turns) {
        queue.take(into);
        if (!queue.isEmpty()) {
            turns.addLast(link);
        }
    }
}
