package dev.sidestep.netcode.internal.client;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import org.jspecify.annotations.Nullable;

/** The game's code on a client. Only {@link #load} and {@link #configure} may throw, which ends the connection. */
public interface ClientCallbacks extends WorldListener {
    Game load(Control.Enter cell, byte[] setup);

    /** Adds the game's own Artemis systems to the world of a cell. */
    void configure(WorldConfigurationBuilder world);

    /** The client has a new world, or none. */
    void worldChanged(@Nullable ClientWorld world);

    void joined();

    void message(Record message);

    void disconnected(CloseReason why, @Nullable Throwable cause);
}
