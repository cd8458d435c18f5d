package dev.sidestep.netcode;

/** How a client shows an entity that is not its own. Later versions may add modes. */
public enum RemoteMode {
    /** Blends between quantised snapshots, slightly in the past. The cheapest, and the default. */
    INTERPOLATE,

    /**
     * Runs the game's systems on the entity's exact state and input, equally far in the past, and snaps to each
     * snapshot. It follows walls and arcs when snapshots are missing, for several times the bandwidth.
     */
    SIMULATE,

    /**
     * Predicts it in the present along with the client's own entity, holding its last known input. This suits a ball.
     * Only the server can choose it.
     */
    PREDICT
}
