package dev.sidestep.netcode;

import dev.sidestep.ecs.Game;

/** Builds the game of the cell that a client is entering, from what the server sent. */
@FunctionalInterface
public interface GameLoader {
    /**
     * Called on the polling thread, for each cell that has a simulation. The arguments come from the network, so check
     * them: if this throws, the client disconnects with the exception's message.
     *
     * @param setup what the server gave {@link Cell.Builder#setup}
     */
    Game load(String cellName, int tickRateHz, byte[] setup);
}
