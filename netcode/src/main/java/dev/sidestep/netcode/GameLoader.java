package dev.sidestep.netcode;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.status.DisconnectReason;

/**
 * Builds the game of the cell that a client is entering, from what the server sent.
 *
 * <pre>{@code
 * server.newCell("camp").game(gameOf(rules)).setup(rules.toBytes()).open();
 * Client.builder(link).gameLoader(cell -> gameOf(MovementRules.fromBytes(cell.setup()))).build();
 * }</pre>
 */
@FunctionalInterface
public interface GameLoader {
    /**
     * Called within {@link Client#poll}, for each cell that has a simulation. If it throws, the client leaves as {@link
     * DisconnectReason#CLIENT_FAILED}, and the server is told the exception's message.
     */
    Game load(CellDescription cell);
}
