package dev.sidestep.web.server.internal.link;

import dev.sidestep.netcode.transport.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.EventExecutor;
import java.nio.ByteBuffer;
import java.time.Duration;

/** One game connection, as its WebSocket or WebTransport session sees it. Used on the sockets' thread. */
public final class Link {
    /** Four times what a server takes from one client, so that a burst after a stall passes. */
    static final int MAX_FRAMES_PER_SECOND = 4000;

    private static final long SECOND_NS = 1_000_000_000L;

    /** What carries a link's packets. */
    public interface Wire {
        /** Sends the packet or drops it. The buffer is reused at once. */
        void write(ByteBuffer packet);

        /** Closes the connection. */
        void hangUp();
    }

    final WebPeer peer;
    final Wire wire;
    final PacketQueue inbound = new PacketQueue();
    final PacketQueue outbound = new PacketQueue();

    private final Switchboard switchboard;
    private final EventExecutor loop;
    private final Duration idleTimeout;
    private final Deadline idle;
    private long secondStartNs;
    private int framesThisSecond;
    private boolean hasEnded;

    Link(Switchboard switchboard, WebPeer peer, Wire wire, EventExecutor loop, Duration idleTimeout) {
        this.switchboard = switchboard;
        this.peer = peer;
        this.wire = wire;
        this.loop = loop;
        this.idleTimeout = idleTimeout;
        idle = new Deadline(loop, idleTimeout, this::hangUp);
        secondStartNs = loop.ticker().nanoTime();
    }

    /** Counts a frame or datagram of any kind, and hangs up on a flood. Returns whether to handle it. */
    public boolean admitFrame() {
        long nowNs = loop.ticker().nanoTime();
        if (nowNs - secondStartNs >= SECOND_NS) {
            secondStartNs = nowNs;
            framesThisSecond = 0;
        }
        if (++framesThisSecond > MAX_FRAMES_PER_SECOND) {
            hangUp();
        }
        return !hasEnded;
    }

    /** Queues a packet for the game, unless it is too large or this link's queue is full. */
    public void received(ByteBuf packet) {
        if (!hasEnded && packet.isReadable() && packet.readableBytes() <= Transport.MAX_PACKET_BYTES) {
            idle.postpone(idleTimeout);
            switchboard.received(this, packet.nioBuffer());
        }
    }

    /** The browser has closed the connection on purpose, so the player's session ends. */
    public void left() {
        end(true);
    }

    /** The connection is gone, and the player's session may go on over another. */
    public void broke() {
        end(false);
    }

    void hangUp() {
        if (!hasEnded) {
            broke();
            wire.hangUp();
        }
    }

    private void end(boolean isOnPurpose) {
        if (!hasEnded) {
            hasEnded = true;
            idle.cancel();
            switchboard.ended(this, isOnPurpose);
        }
    }
}
