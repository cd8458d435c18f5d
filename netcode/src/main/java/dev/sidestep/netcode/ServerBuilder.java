package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.session.ServerSettings;
import dev.sidestep.netcode.security.ServerKey;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.time.InstantSource;

/** The settings of a server. Get one from {@link Server#builder}. Each method refuses a value out of range at once. */
public final class ServerBuilder {
    private static final int MAX_THREADS = 64;

    final Transport transport;
    ServerSettings settings = ServerSettings.DEFAULTS;
    MessageTypes messageTypes = MessageTypes.NONE;
    ServerListener listener = new ServerListener() {};
    int bytesPerSecond = Integer.MAX_VALUE;
    int threads = 1;

    ServerBuilder(Transport transport) {
        this.transport = transport;
    }

    /** Sets the most clients at a time, over all cells: 1 to 65,536, and 64 by default. */
    public ServerBuilder maxClients(int count) {
        settings = settings.withMaxClients(count);
        return this;
    }

    /** Admits only the holders of a token minted with this key. By default anyone gets in. */
    public ServerBuilder key(ServerKey key) {
        settings = settings.withKey(key);
        return this;
    }

    /** Sets the silence after which a client is dropped: a second to an hour, and 10 seconds by default. */
    public ServerBuilder timeout(Duration silence) {
        settings = settings.withTimeout(silence);
        return this;
    }

    /** Sets the most key exchanges a second, 500 by default. Each takes the polling thread about half a millisecond. */
    public ServerBuilder handshakesPerSecond(int rate) {
        settings = settings.withHandshakesPerSecond(rate);
        return this;
    }

    /** Sets the clock by which tokens expire. It is the system's by default, and used for nothing else. */
    public ServerBuilder wallClock(InstantSource clock) {
        settings = settings.withWallClock(clock);
        return this;
    }

    /** Declares the game's messages. Clients must declare the same. */
    public ServerBuilder messages(MessageTypes types) {
        messageTypes = types;
        return this;
    }

    /** Sets who hears of connects, disconnects and failed cells. */
    public ServerBuilder listener(ServerListener listener) {
        this.listener = listener;
        return this;
    }

    /**
     * Sets each client's budget for snapshots, headers included: at least 2,000 bytes a second. By default it is as much
     * as a snapshot can be, which is one packet of 1,200 bytes.
     */
    public ServerBuilder bandwidth(int bytesPerSecond) {
        this.bytesPerSecond = Connection.checkBandwidth(bytesPerSecond);
        return this;
    }

    /**
     * Shares the work of a tick among this many threads, from 1 to 64. The polling thread is one of them, and by default
     * the only one; the server starts the rest, and ends them when it closes. The systems of different cells then run side
     * by side, and a cell's snapshots are built side by side, with the same results. So systems must share no mutable
     * object between cells, and an {@link InterestRule} must only read. Handlers and listeners stay on the polling thread.
     */
    public ServerBuilder threads(int count) {
        if (count < 1 || count > MAX_THREADS) {
            throw new IllegalArgumentException("a server has 1 to " + MAX_THREADS + " threads, not " + count);
        }
        threads = count;
        return this;
    }

    /** Creates the server. Open a cell before the first poll, or clients are turned away. */
    public Server build() {
        return new Server(this);
    }
}
