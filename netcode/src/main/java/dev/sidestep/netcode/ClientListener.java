package dev.sidestep.netcode;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.EventListener;
import dev.sidestep.netcode.status.DisconnectReason;

/**
 * A game's code on the client. Every call arrives within {@link Client#poll}, between ticks, and never for a replay. It
 * may read the simulation and attach ordinary Artemis components, but must not change simulated state.
 *
 * <p>Events of predicted entities arrive at once, and are later confirmed or withdrawn. Those of other entities, and the
 * notifications about them, arrive when their moment is shown.
 */
public interface ClientListener extends EventListener {
    /** The client has entered a cell, with a new simulation, controls and view. The old cell's entities are all gone. */
    default void onJoin(Client client) {}

    /**
     * The client controls another entity, or none. On entering a cell, the controls take the entity's inputs that are not
     * keys, such as view angles. Later on the player's own carry over, so set them here to face another way.
     */
    default void onAvatarChange(Client client, long entity) {}

    /** An entity came into being in view, on the server or in prediction. */
    default void onSpawn(Client client, long entity) {}

    /** An entity ended, or its predicted spawn was withdrawn. It no longer exists in the simulation. */
    default void onDespawn(Client client, long entity) {}

    /** An entity that already existed came into view. */
    default void onEnterView(Client client, long entity) {}

    /** An entity lives on, but out of view. It no longer exists in the simulation. */
    default void onLeaveView(Client client, long entity) {}

    /** An entity was put somewhere else, and is not drawn on the way. */
    default void onTeleport(Client client, long entity) {}

    /** The server sent a message. */
    default void onMessage(Client client, Record message) {}

    /** A tick is about to take its command from the controls. This is where a bot decides. */
    default void beforeTick(Client client) {}

    /** A tick has been predicted. */
    default void afterTick(Client client) {}

    /** The server disagreed with a prediction, and the client has rolled back and replayed. */
    default void onCorrection(Client client, Correction correction) {}

    /** The connection was refused or has ended. {@code detail} may be empty, and may be the server's own text. */
    default void onDisconnect(Client client, DisconnectReason reason, String detail) {}

    @Override
    default void onEvent(Event event) {}
}
