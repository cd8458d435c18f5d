package dev.sidestep.netcode;

import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.server.ServerCallbacks;
import dev.sidestep.netcode.internal.server.ServerCell;
import dev.sidestep.netcode.internal.server.ServerConnection;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import org.jspecify.annotations.Nullable;

/** Passes what concerns a server on to the game's listener. What that throws is held until the poll ends. */
final class ServerListenerAdapter implements ServerCallbacks {
    private final ServerListener listener;
    private final HeldFailures failures;

    ServerListenerAdapter(ServerListener listener, HeldFailures failures) {
        this.listener = listener;
        this.failures = failures;
    }

    @Override
    public boolean connected(ServerConnection connection) {
        return tell(() -> listener.onConnect(Connection.of(connection)));
    }

    @Override
    public void disconnected(ServerConnection connection, CloseReason why, @Nullable Throwable cause) {
        tell(() -> listener.onDisconnect(Connection.of(connection), new Disconnect(why, cause)));
    }

    @Override
    public void cellFailed(ServerCell cell, Throwable failure) {
        tell(() -> listener.onCellFailure(Cell.of(cell), failure));
    }

    private boolean tell(Runnable call) {
        try {
            call.run();
            return true;
        } catch (Throwable thrown) {
            failures.add(thrown);
            return false;
        }
    }
}
