package dev.sidestep.ecs.internal;

/** Opens a {@link Facade}. It is a class of its own so that the public classes do not inherit the method. */
public final class Internals {
    private Internals() {}

    /** The schema of a game, the engine of a simulation, the spec of a field, and so on. */
    public static <T> T of(Facade<T> facade) {
        return facade.behind;
    }
}
