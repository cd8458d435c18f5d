package dev.sidestep.movement.internal;

/** Opens a {@link Facade}. It is a class of its own so that the public classes do not inherit the method. */
public final class Internals {
    private Internals() {}

    public static <T> T of(Facade<T> facade) {
        return facade.internal;
    }
}
