package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.message.MessageCodec;

/** Watches a cell's ticks without changing them. */
public interface TickObserver {
    /** Everything from outside the systems has been applied, and they are about to run. */
    default void beforeSystems() {}

    /** The systems have run, and the handler has not yet heard of their events. */
    default void afterSystems() {}

    /** The state and the tick are about to be replaced by those of a save. */
    default void beforeRestore() {}

    /** A message is going to every member. */
    default void broadcast(MessageCodec.Encoded message) {}

    /** The tick's state is final, and is what clients will be sent. */
    default void afterTick() {}
}
