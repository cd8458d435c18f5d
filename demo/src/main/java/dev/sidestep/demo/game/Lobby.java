package dev.sidestep.demo.game;

import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cell with no simulation. A client stays only until it has given its name. */
final class Lobby implements CellHandler {
    private final Map<Connection, String> onTheirWay = new HashMap<>();
    private @Nullable Cell arena;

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

    /** The name that a client gave, which the lobby then forgets. */
    String takeName(Connection connection) {
        return Objects.requireNonNullElse(onTheirWay.remove(connection), Messages.NO_NAME);
    }
}
