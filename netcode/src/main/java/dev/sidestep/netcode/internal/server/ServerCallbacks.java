package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.session.packet.CloseReason;
import org.jspecify.annotations.Nullable;

/** The game's code for a whole server. It must not throw. */
public interface ServerCallbacks {
    /** Returns false if the game's code threw. The client is then refused, unless that code had moved it to a cell. */
    boolean connected(ServerConnection connection);

    void disconnected(ServerConnection connection, CloseReason why, @Nullable Throwable cause);

    void cellFailed(ServerCell cell, Throwable failure);
}
