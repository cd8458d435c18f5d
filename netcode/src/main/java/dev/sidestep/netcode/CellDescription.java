package dev.sidestep.netcode;

/**
 * What a server tells a client of a cell, or a recording holds of one, for a {@link GameLoader} to build the game from.
 * It is a stranger's word, so check it. Later versions may add methods, each with a default.
 */
public interface CellDescription {
    /** What the server gave {@link Server#newCell}. */
    String cellName();

    /** The rate of the server's game, which the loaded game must have too. */
    int tickRateHz();

    /** A copy of what the server gave {@link Cell.Builder#setup}. */
    byte[] setup();
}
