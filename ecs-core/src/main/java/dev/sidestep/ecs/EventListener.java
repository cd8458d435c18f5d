package dev.sidestep.ecs;

/** Receives events between ticks, on the thread that runs the simulation. */
@FunctionalInterface
public interface EventListener {
    /** Called once for each event, however often its tick is replayed. */
    void onEvent(Event event);
}
