package dev.sidestep.ecs;

/** Components, events and systems that are added to a game together. */
@FunctionalInterface
public interface GameModule {
    /** Called once by {@link Game.Builder#module}, to register the parts. */
    void install(Game.Builder game);
}
