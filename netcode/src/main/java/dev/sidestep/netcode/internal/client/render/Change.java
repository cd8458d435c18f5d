package dev.sidestep.netcode.internal.client.render;

/** What a game is told has happened to an entity. */
public enum Change {
    SPAWNED,
    DESPAWNED,
    ENTERED_VIEW,
    LEFT_VIEW,
    TELEPORTED
}
