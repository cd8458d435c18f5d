package dev.sidestep.ecs;

/** Components, events and systems that are added to a game together. */
@FunctionalInterface
public interface GameModule {
    /** Adds them. */
    void install(Game.Builder game);
}
