package dev.sidestep.ecs;

/** Receives events between ticks, on the thread that runs the simulation. */
@FunctionalInterface
public interface EventListener {
    /** Called once for each event, however often its tick is replayed. */
    void onEvent(Event event);

    /** The server agrees with a predicted event. The fields are the server's. */
    default void onEventConfirmed(Event event) {}

    /** A predicted event did not happen on the server. */
    default void onEventWithdrawn(Event event) {}
}
