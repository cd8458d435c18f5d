package dev.sidestep.netcode;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.status.DisconnectReason;

/** Builds the game of the cell that a client is entering, from what the server sent. */
@FunctionalInterface
public interface GameLoader {
    /**
     * Called within {@link Client#poll}, for each cell that has a simulation. If it throws, the client leaves as {@link
     * DisconnectReason#CLIENT_FAILED}, and the server is told the exception's message.
     */
    Game load(CellDescription cell);
}
