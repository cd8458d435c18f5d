package dev.sidestep.demo.game;

import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cell with no simulation. A client stays only until it has given its name, and is removed if it gives none. */
final class Lobby implements CellHandler {
    static final int PATIENCE_SECONDS = 30;

    private final Server server;
    private final Map<Connection, Integer> secondsWaited = new HashMap<>();
    private final Map<Connection, String> onTheirWay = new HashMap<>();
    private @Nullable Cell arena;

    Lobby(Server server) {
        this.server = server;
    }

    void leadTo(Cell arena) {
        this.arena = arena;
    }

    @Override
    public void onMessage(Cell cell, Connection member, Record message) {
        if (message instanceof Messages.Hello hello) {
            if (arena == null || !arena.isOpen()) {
                member.kick("the arena is closed");
                return;
            }
            // No cell hears of a client that leaves while it is loading.
            onTheirWay.keySet().removeIf(connection -> !connection.isOpen());
            onTheirWay.put(member, hello.name());
            member.moveTo(arena);
        }
    }

    /** The lobby has no ticks, so the arena keeps its time. A client that has not loaded it is no member, but counts. */
    void passSecond() {
        List<Connection> connections = server.connections();
        for (int i = 0; i < connections.size(); i++) {
            Connection connection = connections.get(i);
            if (!isInArena(connection) && secondsWaited.merge(connection, 1, Integer::sum) > PATIENCE_SECONDS) {
                connection.kick("no name was given in " + PATIENCE_SECONDS + " seconds");
            }
        }
        if (!secondsWaited.isEmpty()) {
            secondsWaited.keySet().removeIf(connection -> !connection.isOpen() || isInArena(connection));
        }
    }

    private boolean isInArena(Connection connection) {
        return connection.cell().orElse(null) == arena;
    }

    /** The name that a client gave, which the lobby then forgets. */
    String takeName(Connection connection) {
        return Objects.requireNonNullElse(onTheirWay.remove(connection), Messages.NO_NAME);
    }
}
